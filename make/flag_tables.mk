# The flag tables are compiled into the binary by a program that runs on the build machine.
CC_FOR_BUILD ?= $(CC)

TABLES = $(filter-out rules/arch/archs.ini,$(sort $(wildcard rules/*/*.ini)))
TABLE_COMPILER_SOURCES = scripts/table_compiler.c \
	$(addprefix shim/base/,alloc.c files.c ini_file.c message.c passwords.c text.c) \
	$(addprefix shim/command/,option.c response_file.c target_id.c) $(addprefix shim/config/,pattern.c rule_file.c)
GENERATED += $(BUILD)/generated/tables.inc

$(BUILD)/generated/table_compiler: $(TABLE_COMPILER_SOURCES) $(wildcard shim/command/*.h shim/config/*.h) \
		$(BUILD)/generated/archs.inc $(BUILD)/generated/rule_order.h
	$(CC_FOR_BUILD) $(OWN_CPPFLAGS) $(CPPFLAGS) $(WARNINGS) $(LDFLAGS) -o $@ $(TABLE_COMPILER_SOURCES)

$(BUILD)/generated/tables.inc: $(BUILD)/generated/table_compiler $(TABLES)
	$< $(TABLES) >$@
