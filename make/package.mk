.PHONY: deb dist wheel package-setup list-packaged-sources

DIST ?= dist
# All that is needed to build hipshim again.
PACKAGED_SOURCES = Makefile install.sh LICENSE $(wildcard README.md CHANGELOG.md) completions docs include make man \
	packaging pyproject.toml rules scripts shim
# What ends up inside the programs, as the compiler finds it.
LINKED_IN = $(patsubst -l%,lib%.a,$(filter -l%,$(LIBS))) libc.a libgcc.a uthash.h xxhash.h

# A make of its own installs into the stage, since the packages that it needs may only just have come.
deb dist wheel: package-setup
	@VERSION='$(VERSION)' CC='$(CC)' MAKE='$(MAKE)' BUILD='$(BUILD)' LINKED_IN='$(LINKED_IN)' \
		SOURCES='$(PACKAGED_SOURCES)' packaging/make-$@ '$(DIST)'

package-setup:
	@scripts/need-packages build manual package
	@$(MAKE) -s all

list-packaged-sources:
	@echo $(PACKAGED_SOURCES)
