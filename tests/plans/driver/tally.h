/* Counts, over all cases, which rules were seen to fire and which were seen not to. */
#ifndef HIPSHIM_TESTS_TALLY_H
#define HIPSHIM_TESTS_TALLY_H

#include "command/command.h"

/* The cases' processes add to the tally, so it begins before the first. */
void tally_begin(void);

/* An expectation has held that matches the values of CMD's changes against PATTERNS; NULL stands for all. */
void tally_values(const struct command *cmd, const struct strings *patterns);

/* An expectation has held that gives the changes or the warning of the rule ID. */
void tally_fired(const char *id);

/* An expectation has held that ID left CMD alone. It counts only if the rule had the choice. */
void tally_held_back(const struct command *cmd, const char *id);

/* What is missing, as lines for the author of a rule. Empty if every built-in rule has both kinds of case. */
struct strings tally_gaps(void);

#endif
