/* A table knows far more flags than its symptoms can name. */
#ifndef HIPSHIM_DIAGNOSE_REJECTED_FLAG_H
#define HIPSHIM_DIAGNOSE_REJECTED_FLAG_H

#include "config/rule.h"

/* How clang rejects a flag. Each ends with the flag, in quotes. */
extern const char *const flag_rejections[];

/* Whether the rule has a table that takes FLAG off a command. */
bool rule_removes_flag(const struct rule *rule, const char *flag);

/* The same for a flag that takes no value, and that it names without a wildcard. */
bool rule_drops_plain_flag(const struct rule *rule, const char *flag);

/* Whether what starts AT in LINE is such a rejection by the clang program. hipRTC's has no name before it. */
bool is_rejection_by_program(const char *line, const char *at);

#endif
