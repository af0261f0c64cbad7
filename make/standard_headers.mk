# The rule missing-std-header forces these in. A plain `-include map` would take a file of that name in the current folder.
STANDARD = share/hipshim/include/hipshim/port/standard
STANDARD_NAMES := $(shell sed -n 's/^    {"\([a-z_]*\)",.*/\1/p' shim/inspect/sources/standard_names.c)
INSTALLED += $(STANDARD_NAMES:%=$(STANDARD)/%.h)

$(STANDARD_NAMES:%=$(BUILD)/$(STANDARD)/%.h): $(BUILD)/$(STANDARD)/%.h:
	@mkdir -p $(@D)
	@printf '#ifdef __cplusplus\n#include <%s>\n#endif\n' $* >$@
