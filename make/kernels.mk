.PHONY: test-kernels test-slow-programs

EXECUTOR_SOURCES = $(sort $(wildcard tests/kernels/executor/*.c))
LLVM = /usr/lib/llvm-22

test-kernels: test-setup
	@BUILD='$(BUILD)' tests/run $(BATS_FLAGS) tests/kernels

test-slow-programs: test-setup
	@tests/toolchains/provision --next
	@BUILD='$(BUILD)' tests/run $(BATS_FLAGS) tests/slow/programs.bats

test-programs: $(BUILD)/tests/libexecutor.so

# Python loads the library, so it gets no sanitizer.
$(call objects,$(EXECUTOR_SOURCES)): override SANITIZE =
$(call objects,$(EXECUTOR_SOURCES)): OWN_CPPFLAGS += -fPIC -isystem $(LLVM)/include
lint-tidy: OWN_CPPFLAGS += -isystem $(LLVM)/include

$(BUILD)/tests/libexecutor.so: $(call objects,$(EXECUTOR_SOURCES))
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -shared -Wl,-z,defs,-Bsymbolic $(LDFLAGS) -o $@ $^ -L$(LLVM)/lib -lLLVM -lm
