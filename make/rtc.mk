# The hipRTC library: a stub to preload, and the engine that it loads. Both need only libc.
.PHONY: bench-rtc

RTC_STUB = lib/hipshim/libhipshim-rtc.so
RTC_ENGINE = lib/hipshim/libhipshim-rtc-engine.so
INSTALLED += $(RTC_STUB) $(RTC_ENGINE) $(addprefix share/hipshim/,$(wildcard include/hipshim/rtc/bits/*.h))

pic_objects = $(patsubst %.c,$(BUILD)/obj/pic/%.o,$(1))
LINK_LIBRARY = $(CC) $(CFLAGS) -shared -Wl,--gc-sections,-z,defs,-z,nodelete,--exclude-libs,ALL $(LDFLAGS)

# The one sanitizer that needs no run-time library in the host process.
GUEST_SANITIZER = -fsanitize=undefined -fsanitize-undefined-trap-on-error

$(BUILD)/obj/pic/%.o: %.c | $(GENERATED)
	@mkdir -p $(@D)
	$(COMPILE) $(if $(SANITIZE),$(GUEST_SANITIZER)) -fPIC -fvisibility=hidden $(PART_FLAGS) -MMD -MP -c -o $@ $<

# Whatever CFLAGS says, the stub's dlsym must end in a jump, and must run before any sanitizer is ready.
$(BUILD)/obj/pic/shim/rtc/stub/%.o: PART_FLAGS = -O2 -foptimize-sibling-calls -fno-sanitize=all -fno-lto

$(BUILD)/$(RTC_STUB): $(call pic_objects,$(sort $(wildcard shim/rtc/stub/*.c)) shim/preload/listing.c shim/preload/words.c)
	@mkdir -p $(@D)
	$(LINK_LIBRARY) -fno-sanitize=all -o $@ $^ -Wl,--as-needed -ldl

$(BUILD)/obj/pic/rules/built_in.o: PART_FLAGS = -DFOR_HIPRTC_LIBRARY

# The readers of ELF files and bundles are left out, and with them libelf and the decompressors.
RTC_ENGINE_SOURCES = $(call c_files,$(addprefix shim/,base store command config) rules/rtc) $(wildcard shim/rtc/*.c) \
	$(addprefix shim/objects/,bitcode.c bitstream.c bytes.c pointers.c) $(addprefix shim/toolchain/,dry_run.c pip_unpack.c query.c toolchain.c) \
	shim/inspect/archs.c shim/inspect/probes.c $(wildcard shim/engine/*.c) rules/built_in.c rules/tables.c

$(BUILD)/$(RTC_ENGINE): $(call pic_objects,$(sort $(RTC_ENGINE_SOURCES))) shim/rtc/engine.map
	@mkdir -p $(@D)
	$(LINK_LIBRARY) -Wl,--version-script=shim/rtc/engine.map -o $@ $(filter %.o,$^) \
		-Wl,--as-needed,-Bstatic -ljson-c -Wl,-Bdynamic -ldl -lpthread

bench-rtc:
	@scripts/need-packages build toolchains
	@tests/toolchains/provision
	@$(MAKE) -s -j$$(nproc) all
	@BUILD='$(BUILD)' tests/bench/hiprtc
