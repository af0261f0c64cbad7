/* Runs a rule that is written as a table. */
#ifndef HIPSHIM_TABLE_RULE_H
#define HIPSHIM_TABLE_RULE_H

#include "config/table.h"

void table_apply(struct command *cmd, const struct table *table);

#endif
