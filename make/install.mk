.PHONY: install uninstall

VERSION = $(shell sed -n 's/.*HIPSHIM_VERSION "\(.*\)"/\1/p' shim/base/version.h)
MANUAL = LICENSE $(wildcard README.md CHANGELOG.md docs/*.md docs/examples/*)
COMPLETIONS = share/bash-completion/completions/hipshim share/zsh/site-functions/_hipshim \
	share/fish/vendor_completions.d/hipshim.fish
INSTALLED += $(MANUAL:%=share/doc/hipshim/%) $(COMPLETIONS)

# The program is still worth having where the man pages cannot be made.
ifneq ($(shell command -v scdoc),)
INSTALLED += share/man/man1/hipshim.1 share/man/man5/hipshim.5
endif

$(BUILD)/share/doc/hipshim/%: %
	install -D -m 644 $< $@

$(BUILD)/share/bash-completion/completions/hipshim: completions/hipshim.bash
$(BUILD)/share/zsh/site-functions/_hipshim: completions/hipshim.zsh
$(BUILD)/share/fish/vendor_completions.d/hipshim.fish: completions/hipshim.fish
$(COMPLETIONS:%=$(BUILD)/%):
	install -D -m 644 $< $@

$(BUILD)/share/man/man1/hipshim.1: man/hipshim.1.scd
$(BUILD)/share/man/man5/hipshim.5: $(BUILD)/generated/hipshim.5.scd
$(BUILD)/share/man/man1/hipshim.1 $(BUILD)/share/man/man5/hipshim.5: shim/base/version.h
	@mkdir -p $(@D)
	sed '1s/"hipshim"/"hipshim $(VERSION)"/' $(filter %.scd,$^) | scdoc >$@

# Through the environment and unexpanded, so that any character in a path stays text.
unexport PREFIX DESTDIR
install uninstall: export HIPSHIM_INSTALL_PREFIX = $(value PREFIX)
install uninstall: export HIPSHIM_INSTALL_STAGE = $(value DESTDIR)

install: all
	@scripts/install-tree install $(BUILD) $(INSTALLED)

uninstall:
	@scripts/install-tree uninstall
