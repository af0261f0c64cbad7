# `make` builds into build/, which is laid out like an install. The files in make/ add the other targets.
PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g
STATIC ?= -static

WARNINGS = -Wall -Wextra -Wformat=2 -Wno-format-nonliteral -Wshadow -Wstrict-prototypes
OWN_CPPFLAGS = -std=gnu11 -D_GNU_SOURCE -iquote shim -iquote $(BUILD)/generated
COMPILE = $(CC) $(OWN_CPPFLAGS) $(CPPFLAGS) $(WARNINGS) -ffunction-sections -fdata-sections $(CFLAGS)
LIBS = -lpopt -linih -ljson-c -lelf -lzstd -lz

ENGINE_SOURCES = $(filter-out shim/main.c shim/cli/% shim/rtc/%,$(sort $(wildcard shim/*.c shim/*/*.c)))
RULE_SOURCES = $(sort $(wildcard rules/*.c))
CLI_SOURCES = $(sort $(wildcard shim/cli/*.c))
GENERATED = $(BUILD)/generated/archs.inc
HEADERS = $(wildcard include/hipshim/*.h)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
LIBRARY_OBJECTS = $(call objects,$(ENGINE_SOURCES) $(RULE_SOURCES))

# What `make install` copies, by its path below the prefix.
INSTALLED = bin/hipshim $(HEADERS:%=share/hipshim/%)

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all clean

# Each may add to INSTALLED and GENERATED.
include $(sort $(wildcard make/*.mk))

all: $(INSTALLED:%=$(BUILD)/%)

$(BUILD)/bin/hipshim: $(call objects,shim/main.c $(CLI_SOURCES)) $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(SANITIZE) $(STATIC) -Wl,--gc-sections $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/obj/%.o: %.c | $(GENERATED)
	@mkdir -p $(@D)
	$(COMPILE) $(SANITIZE) -MMD -MP -c -o $@ $<

$(BUILD)/generated/archs.inc: rules/archs.awk rules/archs.ini
	@mkdir -p $(@D)
	awk -f $^ >$@

$(BUILD)/share/hipshim/include/%: include/%
	install -D -m 644 $< $@

clean:
	rm -rf $(BUILD) dist

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
