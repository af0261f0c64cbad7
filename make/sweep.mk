.PHONY: test-sweep

# Compiles small sources on every test toolchain, in combinations of the common flags. Too slow for CI.
# SWEEP has the arguments of tests/sweep/run.
test-sweep: test-setup
	@tests/toolchains/provision --next --libraries --libcxx
	@BUILD='$(BUILD)' tests/sweep/run $(SWEEP)
