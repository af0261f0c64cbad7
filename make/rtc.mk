# The hipRTC library: a stub to preload, and the engine that it loads. Both need only libc.
.PHONY: bench-rtc

RTC_STUB = lib/hipshim/libhipshim-rtc.so
RTC_ENGINE = lib/hipshim/libhipshim-rtc-engine.so
INSTALLED += $(RTC_STUB) $(RTC_ENGINE) $(addprefix share/hipshim/,$(wildcard include/hipshim/rtc/bits/*.h))

OBJCOPY ?= objcopy
pic_objects = $(patsubst %.c,$(BUILD)/obj/pic/%.o,$(1))
LINK_LIBRARY = $(CC) $(CFLAGS) -shared -Wl,--gc-sections,-z,defs,-z,nodelete,--exclude-libs,ALL $(LDFLAGS)

# The one sanitizer that needs no run-time library in the host process.
GUEST_SANITIZER = -fsanitize=undefined -fsanitize-undefined-trap-on-error

$(BUILD)/obj/pic/%.o: %.c | $(GENERATED)
	@mkdir -p $(@D)
	$(COMPILE) $(if $(SANITIZE),$(GUEST_SANITIZER)) -fPIC -fvisibility=hidden $(STUB_FLAGS) -MMD -MP -c -o $@ $<

# Whatever CFLAGS says, the stub's dlsym must end in a jump, and must run before any sanitizer is ready.
$(BUILD)/obj/pic/shim/rtc/stub/%.o: STUB_FLAGS = -O2 -foptimize-sibling-calls -fno-sanitize=all -fno-lto

$(BUILD)/$(RTC_STUB): $(call pic_objects,$(sort $(wildcard shim/rtc/stub/*.c)))
	@mkdir -p $(@D)
	$(LINK_LIBRARY) -fno-sanitize=all -o $@ $^ -Wl,--as-needed -ldl

# Every rule is in the engine, so that every id is known. Those that read object files never run there, so
# libelf and the decompressors, whose static archives cannot go into a shared object, are left unbound.
$(BUILD)/obj/pic/rtc-engine.o: $(call pic_objects,$(ENGINE_SOURCES) $(RULE_SOURCES) $(sort $(wildcard shim/rtc/*.c)))
	$(CC) -r -nostdlib -o $@ $^
	nm --quiet --defined-only --extern-only $(foreach lib,elf z zstd,$$($(CC) -print-file-name=lib$(lib).a)) | \
		awk 'NF == 3 { print $$3 }' >$@.unbound
	$(OBJCOPY) --weaken-symbols=$@.unbound $@

$(BUILD)/$(RTC_ENGINE): $(BUILD)/obj/pic/rtc-engine.o shim/rtc/engine.map
	@mkdir -p $(@D)
	$(LINK_LIBRARY) -Wl,--version-script=shim/rtc/engine.map -o $@ $< \
		-Wl,--as-needed,-Bstatic -linih -ljson-c -Wl,-Bdynamic -ldl -lpthread

bench-rtc:
	@scripts/need-packages build toolchains
	@tests/toolchains/provision
	@$(MAKE) -s -j$$(nproc) all
	@BUILD='$(BUILD)' tests/bench/hiprtc
