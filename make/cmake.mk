# The scripts of the rule cmake-launcher.
INSTALLED += $(patsubst shim/%,share/hipshim/%,$(sort $(wildcard shim/cmake/*.cmake)))
$(BUILD)/share/hipshim/cmake/%: shim/cmake/%
	install -D -m 644 $< $@
