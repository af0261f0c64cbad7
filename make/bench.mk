.PHONY: bench bench-fast bench-programs

bench:
	@scripts/need-packages build toolchains bench
	@tests/toolchains/provision
	@$(MAKE) -s -j$$(nproc) bench-programs
	@BUILD='$(BUILD)' tests/bench/overhead
	@BUILD='$(BUILD)' tests/bench/real_builds
	@BUILD='$(BUILD)' tests/bench/interception
	@BUILD='$(BUILD)' tests/bench/many_errors
	@BUILD='$(BUILD)' tests/bench/nvcc
	@$(MAKE) -s bench-fast

bench-fast:
	@scripts/need-packages build toolchains bench
	@tests/toolchains/provision --next --libraries
	@$(MAKE) -s -j$$(nproc) all
	@BUILD='$(BUILD)' tests/bench/fast_mode

bench-programs: all $(addprefix $(BUILD)/bench/,floor no_op race)

$(BUILD)/bench/race: $(call objects,$(wildcard shim/base/*.c))

$(addprefix $(BUILD)/bench/,floor no_op race): $(BUILD)/bench/%: $(BUILD)/obj/tests/bench/%.o
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -static -Wl,--gc-sections -o $@ $^
