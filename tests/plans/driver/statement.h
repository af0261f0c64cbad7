/* The syntax of case files and recordings. docs/development.md describes it. */
#ifndef HIPSHIM_TESTS_STATEMENT_H
#define HIPSHIM_TESTS_STATEMENT_H

#include "base/text.h"

struct statement {
    const char *place;   /* FILE:LINE */
    const char *keyword; /* the first word */
    const char *rest;    /* the rest of the line, as it is written */
    struct buffer text;  /* the lines after it that start with | */
    struct buffer error; /* the lines after it that start with ! */
    struct statement *prev, *next;
};

struct statement *statements_read(const char *path);

/* Fails the current case, and names the statement. */
void statement_fail(const struct statement *statement, const char *pattern, ...)
    __attribute__((format(printf, 2, 3), noreturn));

/* LINE is the statement's rest, or one of its alternatives. Placeholders are expanded. */
struct strings statement_words(const struct statement *statement, const char *line);

/* Every line that LINE stands for, where {a|b} stands for a and for b. */
struct strings line_alternatives(const char *line);

/* Removes "=>" and the words after it from WORDS, and returns those words. */
struct strings words_after_arrow(const struct statement *statement, struct strings *words);

void words_sort(struct strings *words);

/* In PATTERN, only * is special. */
bool text_matches(const char *text, const char *pattern);
bool any_word_matches(const struct strings *words, const char *pattern);

/* WORDS as they would be written in a statement. */
const char *words_quoted(const struct strings *words);

/* TEXT as lines that start with MARK. */
const char *text_as_lines(char mark, struct buffer text);

/* A placeholder such as $PWD stands for a folder that differs from run to run. */
void placeholder_define(const char *name, const char *folder);
struct buffer placeholders_expand(struct buffer text);
struct buffer placeholders_restore(struct buffer text);

static inline struct buffer buffer_of(const char *text)
{
    struct buffer buffer = {0};
    buffer_add_text(&buffer, text);
    return buffer;
}

#endif
