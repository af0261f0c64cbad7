/* Answers the engine's queries to tools from the case and the recording, in place of running the tools. */
#ifndef HIPSHIM_TESTS_ANSWERS_H
#define HIPSHIM_TESTS_ANSWERS_H

#include "statement.h"

/* Replaces process_runner. */
void answers_install(void);

/* Switches to TOOLCHAIN's recording, and forgets the case's own answers. */
void answers_use(const char *toolchain);

/* An answer statement of the case. It takes precedence over the recording. */
void answers_add(const struct statement *answer);

/* The case has made or changed a file, so a query about its files may now have another answer. */
void answers_note_change(const struct statement *change);

#endif
