/* The action `add` of a table rule. */
#ifndef HIPSHIM_TABLE_ADDITIONS_H
#define HIPSHIM_TABLE_ADDITIONS_H

#include "config/table.h"

/* Appends the clause's additions, apart from those that the command has and that nothing overrides. */
void add_unless_in_effect(struct command *cmd, const struct table *table, const struct clause *clause);

/* Whether the arguments from INDEX on start with WORDS. */
bool words_stand_at(const struct command *cmd, size_t index, const char *const *words, size_t count);

#endif
