/* What the preprocessor made of a project's own files, read from the output of -E -dD -dI. */
#ifndef HIPSHIM_PREPROCESSED_H
#define HIPSHIM_PREPROCESSED_H

#include "base/text.h"

struct output_line {
    size_t number; /* in the file that it came from */
    const char *text;
};

/* One time that a file of the project was read and gave some output. */
struct inclusion {
    const char *path; /* as the compiler spells it */
    const char *file; /* the real path */
    size_t repeat;    /* how often the file was read before */
    bool is_source;
    struct output_line *lines;
    size_t line_count, capacity;
    struct inclusion *prev, *next;
};

struct preprocessed {
    struct inclusion *inclusions;
    const char *macros; /* every name that was defined, also by the toolchain, each between newlines */
    const char *hip_version;
    const char *errors;
    struct strings emptied; /* the missing headers for which an empty file was read */
    struct strings silent;  /* the project's files that were read and gave no output */
    bool has_output;
};

/* OUTPUT without the toolchain's text, which is most of it. The result is for preprocessed_parse. */
struct buffer preprocessed_condense(char *output);

struct preprocessed preprocessed_parse(char *condensed);

/* IN with an empty inclusion for each of its silent files. */
struct preprocessed preprocessed_with_silent_files(const struct preprocessed *in);

/* The counterpart in IN of an inclusion from another run, or NULL. */
const struct inclusion *preprocessed_find(const struct preprocessed *in, const struct inclusion *like);

bool preprocessed_defines(const struct preprocessed *in, const char *name);

/* Whether TEXT, which may be NULL, names a macro that IN defines and that matches the glob PATTERNS. */
bool preprocessed_defines_any_in(const struct preprocessed *in, const char *text, const char *patterns);

#endif
