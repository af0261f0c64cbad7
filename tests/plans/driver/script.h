/* Carries out a whole call with a script in place of the executor, and compares what happens with the script.
 */
#ifndef HIPSHIM_TESTS_SCRIPT_H
#define HIPSHIM_TESTS_SCRIPT_H

#include "statement.h"

bool is_scripted(const struct statement *statement);

/* Calls COMMAND in the process's environment. The steps from FIRST on must happen in this order, and nothing
 * else. A failed one ends the process. JOURNAL is the path of a scratch file. */
void check_call(struct strings command, const struct statement *first, const char *journal);

#endif
