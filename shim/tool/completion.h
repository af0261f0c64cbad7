/* `hipshim --complete`. The scripts in completions/ call it, so they need no list of commands or options. */
#ifndef HIPSHIM_CLI_COMPLETION_H
#define HIPSHIM_CLI_COMPLETION_H

#include "base/text.h"

/* WORDS follow `hipshim`, and the last is being typed. The first line printed is `files`, `command N` if the
 * Nth word starts a command of its own, or `words`. Candidates follow, each with a tab and a description. */
void print_completions(const struct strings *words);

#endif
