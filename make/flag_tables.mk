# The flag tables are compiled into the binary by a program that runs on the build machine.
CC_FOR_BUILD ?= $(CC)

TABLES = $(filter-out rules/archs.ini,$(sort $(wildcard rules/*.ini)))
TABLE_COMPILER_SOURCES = scripts/table_compiler.c \
	$(addprefix shim/,ini_file.c option.c tables/pattern.c response_file.c tables/rule_file.c target_id.c) \
	$(addprefix shim/base/,alloc.c files.c message.c text.c)
GENERATED += $(BUILD)/generated/tables.inc

$(BUILD)/generated/table_compiler: $(TABLE_COMPILER_SOURCES) $(BUILD)/generated/archs.inc \
		$(addprefix shim/,command.h option.h option_tables.h rule.h tables/table.h tool.h)
	$(CC_FOR_BUILD) $(OWN_CPPFLAGS) $(CPPFLAGS) $(WARNINGS) $(LDFLAGS) -o $@ $(TABLE_COMPILER_SOURCES) -linih

# The folder's time tells of a table that has gone.
$(BUILD)/generated/tables.inc: $(BUILD)/generated/table_compiler $(TABLES) rules
	$< $(TABLES) >$@
