/* The make rule that clang writes for -MD. */
#ifndef HIPSHIM_FAST_DEPENDENCY_FILE_H
#define HIPSHIM_FAST_DEPENDENCY_FILE_H

#include "base/text.h"

struct dependencies {
    const char *targets; /* as written, without the colon; NULL if the text is no rule */
    struct strings files;
};

struct dependencies dependencies_parse(const char *text);
struct dependencies dependencies_read(const char *path);

/* The text as clang lays it out. With WITH_PHONY_TARGETS, as for -MP, each file but SOURCE gets an empty
 * rule. */
struct buffer dependencies_text(const struct dependencies *rule, const char *source, bool with_phony_targets);

/* PATH as a dependency file spells it, which is without a leading "./". */
const char *dependency_name(const char *path);

#endif
