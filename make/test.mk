.PHONY: test test-programs test-setup demo

UNIT_SOURCES = $(sort $(wildcard tests/unit/*.c))
# Every folder of suites but the clients', which has a target of its own.
SUITES ?= $(filter-out tests/clients/,$(sort $(dir $(wildcard tests/*/*.bats))))
BATS_FLAGS ?= --jobs $(shell nproc) --no-parallelize-within-files

# The packages come first, in a make of their own, since even the build may lack some.
test: test-setup
	@$(MAKE) -s -j$$(nproc) test-programs
	@$(BUILD)/tests/unit; unit=$$?; BUILD='$(BUILD)' tests/run $(BATS_FLAGS) $(SUITES) && exit $$unit

test-setup:
	@scripts/need-packages build toolchains $(notdir $(wildcard scripts/packages/test*))
	@tests/toolchains/provision

# Other files in make/ add what their suites run.
test-programs: all $(BUILD)/tests/unit

$(BUILD)/tests/unit: $(call objects,$(UNIT_SOURCES)) $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

demo:
	@scripts/need-packages build toolchains
	@tests/toolchains/provision
	@$(MAKE) -s -j$$(nproc) all
	@BUILD='$(BUILD)' scripts/demo
