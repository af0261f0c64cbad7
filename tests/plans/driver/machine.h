/* The machine that the engine sees. System paths lead into a folder that holds only the recorded files of
 * one toolchain. The linker's --wrap sends the engine's file calls here. */
#ifndef HIPSHIM_TESTS_MACHINE_H
#define HIPSHIM_TESTS_MACHINE_H

#include "statement.h"

/* Cases share the files in SHARED_FOLDER. A case that changes one gets a copy in OWN_FOLDER. */
void machine_use(const char *toolchain, const char *shared_folder, const char *own_folder);

/* Carries out a statement that makes or removes a file. False if it is another. */
bool machine_change(const struct statement *statement);

/* Turns the redirection of paths on or off. It is off at first. */
void machine_redirect(bool on);

#endif
