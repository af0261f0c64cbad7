/* Runs one case: its statements set up a machine, and each of its commands is planned there. */
#ifndef HIPSHIM_TESTS_CASE_H
#define HIPSHIM_TESTS_CASE_H

#include "statement.h"

/* HEADING is the case statement. The calling process ends if the case fails, and is of no further use. */
void case_run(const struct statement *heading, const char *scratch);

/* Waits for a child process. False if it failed or crashed. */
bool child_passed(int pid);

#endif
