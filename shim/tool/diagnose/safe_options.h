/* Which options of a logged command may be given to a compiler. A log is text from elsewhere, so this is a
 * list of what is known to start no program, load no code and write to no path of its choice. */
#ifndef HIPSHIM_DIAGNOSE_SAFE_OPTIONS_H
#define HIPSHIM_DIAGNOSE_SAFE_OPTIONS_H

#include "command/command.h"

/* What takes the place of the option at INDEX, in which relative paths count from FOLDER. Empty if it is not
 * known to be safe. ROCM_ROOT may be NULL. */
struct strings safe_form_of_option(const struct command *cmd, size_t index, const char *folder,
                                   const char *rocm_root);

/* Whether the option at INDEX only names or asks for a file that the command writes. */
bool only_chooses_output(const struct command *cmd, size_t index);

/* Whether a shell would take WORD as it is. */
bool is_inert_for_shell(const char *word);

const char *path_from(const char *folder, const char *path);

#endif
