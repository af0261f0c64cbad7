/* Which headers a compile can reach, found without running the preprocessor. */
#ifndef HIPSHIM_INCLUDES_H
#define HIPSHIM_INCLUDES_H

#include "command.h"

/* The file that #include <NAME> would read, or NULL. */
const char *command_find_header(struct command *cmd, const char *name);

enum reach {
    REACH_NO,
    REACH_UNKNOWN, /* the source is a pipe, or a header's name is computed */
    REACH_YES,
};

/* Whether its sources include, through any headers, one whose name as written matches the blank-parted
 * PATTERNS. Every #if counts as true. HIP's own headers and the C++ library's are not read. */
enum reach command_includes(struct command *cmd, const char *patterns);

/* A quick look at the sources alone: false if they include nothing but HIP and the C++ library. */
bool command_may_include_libraries(struct command *cmd);

/* Makes every pass read TEXT in place of the header at PATH. Diagnostics and dependency files still name
 * PATH, and a compile that never reads it does no more work. */
void command_remap_header(struct command *cmd, const char *path, const struct buffer *text);

bool command_remaps_header(const struct command *cmd, const char *path);

#define ROCPRIM_USERS "*rocprim/* *hipcub/* thrust/*"

enum {
    HEADER_SIZE_LIMIT = 64 << 20
};

#endif
