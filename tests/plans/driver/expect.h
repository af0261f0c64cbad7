/* Makes the plan for one command, and compares it with what the case expects. */
#ifndef HIPSHIM_TESTS_EXPECT_H
#define HIPSHIM_TESTS_EXPECT_H

#include "statement.h"

bool is_expectation(const struct statement *statement);

/* Plans COMMAND in the process's environment, and checks the expectations from FIRST on. A failed one ends
 * the process. */
void check_command(const struct strings *command, const struct statement *first);

#endif
