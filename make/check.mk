# `make check` needs no ROCm and no download. CASES=FILE... runs only those case files.
.PHONY: check check-programs record-plans

# tests/plans/driver/machine.c has a wrapper for each function with which the engine looks at files.
WRAPPED_CALLS = access lstat open opendir readlink realpath stat symlink __open_2 __realpath_chk

PLAN_DRIVER_SOURCES = $(sort $(wildcard tests/plans/driver/*.c)) tests/unit/bit_writer.c tests/unit/samples.c

# The rules name installed headers and scripts. Files that are included later add to INSTALLED.
.SECONDEXPANSION:
check-programs: $(BUILD)/tests/unit $(BUILD)/tests/plans $$(addprefix $(BUILD)/,$$(filter share/hipshim/%,$$(INSTALLED)))

check: check-programs
	@$(if $(CASES),true,$(BUILD)/tests/unit); unit=$$?; BUILD='$(BUILD)' tests/plans/run $(CASES) && exit $$unit

record-plans: check-programs
	@tests/toolchains/provision
	@BUILD='$(BUILD)' tests/plans/run --record

test-programs: $(BUILD)/tests/plans

# It is linked like hipshim, so that it runs in every toolchain.
$(BUILD)/tests/plans: $(call objects,$(PLAN_DRIVER_SOURCES)) $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(SANITIZE) $(STATIC) -Wl,--gc-sections $(WRAPPED_CALLS:%=-Wl,--wrap=%) $(LDFLAGS) -o $@ $^ $(LIBS)

ifdef SANITIZE
$(BUILD)/tests/plans: $(call objects,tests/sanitizer_options.c)
endif
