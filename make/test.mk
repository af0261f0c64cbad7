.PHONY: test list-suites test-programs test-sanitized test-setup demo

UNIT_SOURCES = $(sort $(wildcard tests/unit/*.c))
# Every folder of suites but those that have a target of their own.
SUITES ?= $(filter-out tests/clients/ tests/next/ tests/projects/ tests/slow/,$(sort $(dir $(wildcard tests/*/*.bats))))
# The largest files start first, so that no processor waits long for the last one.
SUITE_FILES = $(shell find $(SUITES) -name '*.bats' -exec ls -S {} +)
# bats refuses these options where there is only one processor.
BATS_FLAGS ?= $(foreach jobs,$(filter-out 1,$(shell nproc)),--jobs $(jobs) --no-parallelize-within-files)
SANITIZERS = -fsanitize=address,undefined -fno-sanitize-recover=all -DSEPARATE_ALLOCATIONS

# The packages come first, in a make of their own, since even the build may lack some.
test: test-setup
	@$(MAKE) -s -j$$(nproc) test-programs
	@$(MAKE) -s check; checked=$$?; BUILD='$(BUILD)' tests/run $(BATS_FLAGS) $(SUITE_FILES) && exit $$checked

list-suites:
	@printf '%s\n' $(SUITE_FILES)

test-setup:
	@scripts/need-packages build toolchains $(notdir $(wildcard scripts/packages/test*))
	@tests/toolchains/provision

# Other files in make/ add what their suites run.
test-programs: all $(BUILD)/tests/unit

$(BUILD)/tests/unit: $(call objects,$(UNIT_SOURCES)) $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(SANITIZE) $(LDFLAGS) -o $@ $^ $(LIBS)

demo:
	@scripts/need-packages build toolchains
	@tests/toolchains/provision
	@$(MAKE) -s -j$$(nproc) all
	@BUILD='$(BUILD)' scripts/demo

# The libraries stay static, so that the programs still run in the forky toolchain.
test-sanitized:
	@SANITIZED=1 $(MAKE) test BUILD=$(BUILD)/sanitized STATIC='-static-libasan -static-libubsan' \
		SANITIZE='$(SANITIZERS)' LIBS='-Wl,-Bstatic $(LIBS) -Wl,-Bdynamic'

ifdef SANITIZE
$(PROGRAMS:%=$(BUILD)/%) $(BUILD)/tests/unit: $(call objects,tests/sanitizer_options.c)
endif
