/* The machine that the engine sees. System paths lead into a folder that holds only the recorded files of
 * one toolchain. The linker's --wrap sends the engine's file calls here. */
#ifndef HIPSHIM_TESTS_MACHINE_H
#define HIPSHIM_TESTS_MACHINE_H

#include "statement.h"

/* Cases share the system files in TOOLCHAINS_FOLDER, so this first undoes the last one's changes to them. */
void machine_use(const char *toolchain, const char *toolchains_folder, const char *own_folder);

/* Carries out a statement that makes or removes a file. False if it is another. */
bool machine_change(const struct statement *statement);

/* Turns the redirection of paths on or off. It is off at first. */
void machine_redirect(bool on);

#endif
