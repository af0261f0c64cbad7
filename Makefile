# `make` builds into build/, which is laid out like an install. The files in make/ add the other targets.
PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g
STATIC ?= -static

WARNINGS = -Wall -Wextra -Wformat=2 -Wno-format-nonliteral -Wshadow -Wstrict-prototypes
OWN_CPPFLAGS = -std=gnu11 -D_GNU_SOURCE -iquote shim -iquote . -iquote $(BUILD)/generated
COMPILE = $(CC) $(OWN_CPPFLAGS) $(CPPFLAGS) $(WARNINGS) -ffunction-sections -fdata-sections $(CFLAGS)
# msgpack-c changed its library's name in release 6.
MSGPACK := $(if $(findstring /,$(shell $(CC) -print-file-name=libmsgpack-c.so)),-lmsgpack-c,-lmsgpackc)
ARCHIVE_LIBS = -larchive -lnettle -llzma -lbz2 -llz4
LIBS = -lpopt $(MSGPACK) $(ARCHIVE_LIBS) -ljson-c -lelf -lzstd -lz

c_files = $(sort $(shell find $(1) -name '*.c'))
# The folders of shim/ below the rules, in the order in which they may include each other.
ENGINE_LAYERS = base store objects command config toolchain inspect engine hipcc
ENGINE_SOURCES := $(call c_files,$(addprefix shim/,$(ENGINE_LAYERS)))
RULE_SOURCES := $(call c_files,rules)
# Each other folder of shim/ that has a main.c becomes lib/hipshim/hipshim-FOLDER.
INNER_PROGRAMS := $(filter-out tool,$(patsubst shim/%/main.c,%,$(sort $(wildcard shim/*/main.c))))
INNER_SOURCES := $(filter-out %/main.c,$(call c_files,$(addprefix shim/,$(INNER_PROGRAMS))))
SUBCOMMAND_SOURCES := $(filter-out %/progress.c %/terminal.c,$(sort $(wildcard shim/tool/*.c)))
REPORT_SOURCES := $(filter-out $(SUBCOMMAND_SOURCES),$(call c_files,shim/tool))
GENERATED = $(BUILD)/generated/archs.inc $(BUILD)/generated/rule_order.h
HEADERS = $(wildcard include/hipshim/*.h)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
ENGINE_OBJECTS = $(call objects,$(ENGINE_SOURCES) $(RULE_SOURCES))
# All but the programs' entry points, for the tool and the tests.
LIBRARY_OBJECTS = $(ENGINE_OBJECTS) $(call objects,$(INNER_SOURCES) $(REPORT_SOURCES))

PROGRAMS = bin/hipshim $(INNER_PROGRAMS:%=lib/hipshim/hipshim-%)
# What `make install` copies, by its path below the prefix.
INSTALLED = $(PROGRAMS) $(HEADERS:%=share/hipshim/%)

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all clean

# Each may add to INSTALLED and GENERATED.
include $(sort $(wildcard make/*.mk))

all: $(INSTALLED:%=$(BUILD)/%)

$(BUILD)/bin/hipshim: $(call objects,$(SUBCOMMAND_SOURCES)) $(LIBRARY_OBJECTS)
$(foreach name,$(INNER_PROGRAMS),$(eval \
	$(BUILD)/lib/hipshim/hipshim-$(name): $(call objects,$(call c_files,shim/$(name))) $(ENGINE_OBJECTS)))

# The linker leaves out the code and the libraries that a program does not reach.
$(PROGRAMS:%=$(BUILD)/%):
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(SANITIZE) $(STATIC) -Wl,--gc-sections,--as-needed $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/obj/%.o: %.c | $(GENERATED)
	@mkdir -p $(@D)
	$(COMPILE) $(SANITIZE) -MMD -MP -c -o $@ $<

$(BUILD)/generated/archs.inc: rules/arch/archs.awk rules/arch/archs.ini
$(BUILD)/generated/rule_order.h: rules/order.awk rules/order.txt
$(BUILD)/generated/archs.inc $(BUILD)/generated/rule_order.h:
	@mkdir -p $(@D)
	awk -f $^ >$@

$(BUILD)/share/hipshim/include/%: include/%
	install -D -m 644 $< $@

clean:
	rm -rf $(BUILD) dist

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
