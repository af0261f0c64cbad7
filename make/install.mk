.PHONY: install uninstall

# Through the environment, so that any character in a path stays text.
install uninstall: export HIPSHIM_INSTALL_PREFIX = $(value PREFIX)
install uninstall: export HIPSHIM_INSTALL_STAGE = $(value DESTDIR)

install: all
	@scripts/install-tree install $(BUILD) $(INSTALLED)

uninstall:
	@scripts/install-tree uninstall
