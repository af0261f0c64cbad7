.PHONY: test-clients test-cupy-wheel

# Real build systems and Python packages. The first run downloads them into $TOOLCHAINS/clients.
test-clients: test-setup
	@scripts/need-packages clients
	@tests/toolchains/provision --next --libraries
	@BUILD='$(BUILD)' tests/run $(BATS_FLAGS) tests/clients

# It compiles all of CuPy, which is too slow for CI.
test-cupy-wheel: test-setup
	@scripts/need-packages clients
	@tests/toolchains/provision --libraries
	@BUILD='$(BUILD)' tests/run tests/slow/cupy_wheel.bats
