/* The [rule ID] sections of an INI file: the built-in flag tables, and a site's own rules. */
#ifndef HIPSHIM_RULE_FILE_H
#define HIPSHIM_RULE_FILE_H

#include "base/ini_file.h"
#include "config/rule.h"

enum {
    RULE_ID_LIMIT = 64,
    RULE_CLAUSE_LIMIT = 100,
    RULE_PATTERN_LIMIT = 10000, /* in one rule's drop, keep and replace lines */
};

bool starts_rule(const struct ini_entry *entry);

/* Reads the rule whose heading is *ENTRY with its [when] sections, and leaves *ENTRY at what follows them.
 * The rule has a table and no `apply`. A mistake fails with EXIT_USAGE, naming its line. */
struct rule *rule_parse(const struct ini_entry **entry);

/* The value of a line such as `setenv`, as NAME=VALUE. A mistake fails in the same way. */
const char *variable_assignment(const char *key, const char *value, const char *place);

#endif
