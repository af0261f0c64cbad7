/* Finds a compile's headers, and replaces them or forces extra ones in. */
#ifndef HIPSHIM_INCLUDES_H
#define HIPSHIM_INCLUDES_H

#include "command/command.h"

/* The folders in which #include <...> looks, in order, without the compiler's own and the C++ library's. */
struct strings command_include_dirs(struct command *cmd);

/* The file that #include <NAME> would read, or NULL. */
const char *command_find_header(struct command *cmd, const char *name);

/* Whether an option chooses libc++, by -stdlib or by its folder. */
bool command_names_libcxx(const struct command *cmd);

/* The text of the header or source at PATH; NULL if it cannot be read or PATH is NULL. */
const char *header_text(const char *path);

/* Makes every pass read TEXT in place of the header at PATH. Diagnostics and dependency files still name
 * PATH, and a compile that never reads it does no more work. */
void command_remap_header(struct command *cmd, const char *path, const struct buffer *text);

bool command_remaps_header(const struct command *cmd, const char *path);

/* Whether an -include or -imacros names NAME of include/hipshim, in this install or another. */
bool command_forces_header(const struct command *cmd, const char *name);

/* Adds OPTION, which is -include or -imacros, for NAME of include/hipshim, ahead of the user's own. */
void command_force_header(struct command *cmd, const char *option, const char *name);

#endif
