.PHONY: fuzz run-fuzzers

# For a long run: make fuzz FUZZ_FLAGS=-max_total_time=600
FUZZ_FLAGS ?= -seed=1 -runs=20000 -max_total_time=30
FUZZERS ?= $(basename $(notdir $(wildcard tests/fuzz/*_fuzz.c)))

fuzz:
	@scripts/need-packages build test test-verify toolchains
	@$(MAKE) -s -j$$(nproc) all
	@$(MAKE) -s -k -j$$(nproc) run-fuzzers CC=clang-19 BUILD=$(BUILD)/fuzz PLAIN_BUILD=$(BUILD) \
		CFLAGS='-O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link -fsanitize-coverage-ignorelist=tests/fuzz/untraced.txt'

run-fuzzers: $(FUZZERS:%=run-%)

run-%_fuzz: $(BUILD)/%_fuzz
	@BUILD='$(PLAIN_BUILD)' tests/fuzz/run $< $(FUZZ_FLAGS)

.PRECIOUS: $(BUILD)/%_fuzz $(BUILD)/obj/%.o
$(BUILD)/%_fuzz: $(call objects,tests/fuzz/%_fuzz.c tests/fuzz/driver.c) $(LIBRARY_OBJECTS)
	$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(LIBS)
