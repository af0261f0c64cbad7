/* One short scan of a compile's sources, shared by the rules that ask whether it could need a retry. */
#ifndef HIPSHIM_MENTIONS_H
#define HIPSHIM_MENTIONS_H

#include "command/command.h"

/* The sources and the headers that they reach, except HIP's and those of the C and C++ libraries. */
struct source_files {
    struct strings paths, texts;
    struct strings missing; /* the names of the headers that no folder has */
    bool is_complete;
};

/* It reads a few dozen files at most, and again only after a rule has changed the search path. */
const struct source_files *command_first_sources(struct command *cmd);

/* All of them, except the headers whose names match the glob patterns UNREAD, which may be NULL. */
struct source_files command_all_sources(struct command *cmd, const char *unread);

/* Whether the sources may contain any of WORDS, which are separated by spaces. A part of a longer word
 * counts, and so does a comment. It is also true for sources that the short scan cannot cover. */
bool command_sources_mention(struct command *cmd, const char *words);

#endif
