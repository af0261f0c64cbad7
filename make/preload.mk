# The library that `hipshim run` and `env` preload. It needs only glibc 2.28.
PRELOAD_DIR = lib/hipshim/preload
PRELOAD_NAME = libhipshim-exec.so
INSTALLED += $(PRELOAD_DIR)/$(PRELOAD_NAME)

# The loader complains about a preload of the wrong ELF class. So on x86-64, LD_PRELOAD has ${PLATFORM} in the
# path, which glibc expands to one of these, and a 32-bit program gets an empty library.
ifneq ($(filter x86_64-%,$(shell $(CC) -dumpmachine 2>/dev/null || echo $$(uname -m)-)),)
PRELOAD_COPIES = $(patsubst %,$(PRELOAD_DIR)/%/$(PRELOAD_NAME),x86_64 haswell xeon_phi)
PRELOAD_STUBS = $(patsubst %,$(PRELOAD_DIR)/%/$(PRELOAD_NAME),i586 i686)
INSTALLED += $(PRELOAD_COPIES) $(PRELOAD_STUBS)
endif

# It runs before any sanitizer is ready, and the compiler must not turn its loops into calls of libc.
$(BUILD)/obj/pic/shim/preload/%.o: PART_FLAGS = -ffreestanding -fno-sanitize=all -fno-lto \
	-fno-delete-null-pointer-checks

# Every program of a build loads it, so it has as few segments to map as possible. Since glibc 2.34, -ldl adds
# no library.
$(BUILD)/$(PRELOAD_DIR)/$(PRELOAD_NAME): $(patsubst %.c,$(BUILD)/obj/pic/%.o,$(sort $(wildcard shim/preload/*.c)))
	@mkdir -p $(@D)
	$(LINK_LIBRARY) -fno-sanitize=all -nostartfiles -Wl,-z,initfirst,-z,noseparate-code -o $@ $^ \
		-Wl,--push-state,--no-as-needed -ldl -Wl,--pop-state

$(PRELOAD_COPIES:%=$(BUILD)/%): $(BUILD)/$(PRELOAD_DIR)/$(PRELOAD_NAME)
	install -D -m 644 $< $@

$(PRELOAD_STUBS:%=$(BUILD)/%):
	@mkdir -p $(@D)
	$(CC) -m32 -shared -nostdlib -Wl,-z,noseparate-code,-z,noexecstack -s -x c /dev/null -o $@
