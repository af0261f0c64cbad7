.PHONY: test-clients

# Real build systems and Python packages. The first run downloads them into $TOOLCHAINS/clients.
test-clients: test-setup
	@scripts/need-packages clients
	@BUILD='$(BUILD)' tests/run $(BATS_FLAGS) tests/clients
