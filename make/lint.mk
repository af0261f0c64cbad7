.PHONY: lint lint-format lint-layers lint-tidy lint-shell lint-python lint-types format

# TIDY_SOURCES=FILE... checks just those.
sources = $(shell find shim rules include tests scripts packaging completions .ci -type f \( $(1) \))
FORMATTED = $(call sources,-name '*.[ch]' -o -name '*.hip' -o -name '*.cpp')
TIDY_SOURCES ?= $(filter-out tests/fixtures/%,$(call sources,-name '*.c'))
SHELL_SOURCES = install.sh $(call sources,-name '*.bats' -o -name '*.bash') \
	$(shell grep -rlIxE '.!/bin/(ba)?sh' scripts packaging tests .ci --exclude='*.bats' --exclude='*.bash')
RUFF ?= ruff

lint: lint-format lint-layers lint-types lint-shell lint-python lint-tidy

format:
	@clang-format -i $(FORMATTED)

lint-format:
	@clang-format --dry-run --Werror $(FORMATTED)

lint-layers:
	@scripts/check-layers

lint-tidy: $(GENERATED)
	@printf '%s\n' $(TIDY_SOURCES) | xargs -P "$$(nproc)" -I{} clang-tidy --quiet {} -- $(OWN_CPPFLAGS) -fno-caret-diagnostics

lint-shell:
	@shellcheck --external-sources $(SHELL_SOURCES)

lint-python:
	@$(RUFF) check --quiet --no-cache . && $(RUFF) format --quiet --no-cache --check .

# Some of gcc's warnings need the optimizer. None of clang's do.
lint-types:
	@$(MAKE) -s -j$$(nproc) test-programs CC=gcc CFLAGS='-O2 -Werror' BUILD=$(BUILD)/gcc
	@$(MAKE) -s -j$$(nproc) test-programs CC=clang CFLAGS='-O0 -Werror' BUILD=$(BUILD)/clang
