/* The words of a command that a log has echoed. */
#ifndef HIPSHIM_DIAGNOSE_LOGGED_COMMAND_H
#define HIPSHIM_DIAGNOSE_LOGGED_COMMAND_H

#include "command/command.h"
#include "tool/diagnose/records.h"

/* From the compiler up to the shell's next operator. Nothing in them is expanded. */
struct strings logged_command_words(const struct step *step);

/* The name of the compiler that the first of those words calls. */
const char *logged_compiler_name(const char *word);

/* The command without its response files, so that it reads nothing; NULL if the log does not show it. */
const struct command *logged_command_outline(const struct step *step);

#endif
