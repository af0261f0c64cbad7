/* What rules have done to a command, as text that a case can compare. */
#ifndef HIPSHIM_TESTS_CHANGES_H
#define HIPSHIM_TESTS_CHANGES_H

#include "engine/plan.h"

/* NEW, OLD=> or OLD=>NEW for an argument, NAME=VALUE or NAME=> for a variable, and tool=>PATH. */
const char *change_text(const struct change *change);

/* Whether PATTERNS match all the changes of RULE, in order. */
bool changes_are(const struct command *cmd, const char *rule, const char *const *patterns);

/* The file whose path ends in NAME and that the plan adds, or else the cache's only NAME; or NULL. An object
 * is described by its header and symbols, and a folder by its links. */
const char *content_of_added_file(const struct plan *plan, const char *name);

#endif
