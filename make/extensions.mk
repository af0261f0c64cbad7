.PHONY: test-extensions

# Builds PyTorch extensions from their source packages. torch-scatter alone takes about twelve CPU minutes.
test-extensions: test-setup
	@scripts/need-packages clients
	@BUILD='$(BUILD)' tests/run $(BATS_FLAGS) tests/slow/torch_extensions.bats

ifeq ($(SLICE),)
test-projects: test-extensions
endif
