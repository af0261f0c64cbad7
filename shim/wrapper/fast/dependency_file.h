/* The make rule that clang writes for -MD. */
#ifndef HIPSHIM_FAST_DEPENDENCY_FILE_H
#define HIPSHIM_FAST_DEPENDENCY_FILE_H

#include "base/text.h"

/* The prerequisites of the rule in the file at PATH. None if it has no rule. */
struct strings dependencies_read(const char *path);

/* Writes the file that the pass ARGV would write, if any, by running only its preprocessor. */
bool dependency_file_write(const struct strings *argv, const struct strings *env);

#endif
