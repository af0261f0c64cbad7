.PHONY: test-extensions

# Builds torch-scatter's source package into a wheel, which takes about twelve CPU minutes.
test-extensions: test-setup
	@scripts/need-packages clients
	@BUILD='$(BUILD)' tests/run $(BATS_FLAGS) tests/slow/torch_extensions.bats

ifeq ($(SLICE),)
test-projects: test-extensions
endif
