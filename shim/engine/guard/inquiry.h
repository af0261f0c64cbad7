/* What the checks of shared headers and of class layouts have in common. */
#ifndef HIPSHIM_GUARD_INQUIRY_H
#define HIPSHIM_GUARD_INQUIRY_H

#include "engine/guard/guard.h"

/* One pass over the source, with its cures and without. */
struct inquiry {
    const struct guarded_source *source;
    struct compiler_pass pass;
    const struct preprocessed *cured;
    const struct command *uncured;
};

/* CMD with PATH in place of its one source. */
struct command *reading_file(const struct command *cmd, const char *path);

/* STEM with the suffix of the source, which tells the compiler the language. */
const char *named_like_source(const struct guarded_source *source, const char *stem);

/* The path of a file that holds TEXT, in the language of the source. */
const char *generated_source(const struct guarded_source *source, const char *text);

/* The path of a source with the includes that every file has met when it gets to LINE of HEADER. */
const char *unavoidable_part(const struct inquiry *inquiry, const struct inclusion *header, size_t line);

/* Whether PATH has a preprocessor error without the cures. */
bool stops_preprocessor(const struct inquiry *inquiry, const char *path);

/* What RULE has added to CMD, for a message. */
const char *arguments_of(const struct command *cmd, const char *rule);

/* Against one of RULES, if it gives a class of a shared header another size. */
struct objection layouts_objection(const struct inquiry *inquiry, const struct strings *rules);

#endif
