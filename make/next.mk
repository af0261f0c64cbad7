.PHONY: test-next

# Current ROCm and the newest clangs. These Debian suites move, so `make test` does not need them.
test-next: test-setup
	@tests/toolchains/provision --next --libraries
	@BUILD='$(BUILD)' tests/run $(BATS_FLAGS) tests/next
