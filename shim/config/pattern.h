/* The arguments and patterns in a line of a rule file. A mistake fails with EXIT_USAGE, naming PLACE. */
#ifndef HIPSHIM_PATTERN_H
#define HIPSHIM_PATTERN_H

#include "config/table.h"

struct patterns {
    struct pattern *items;
    size_t count, capacity;
};

/* The words of TEXT as a shell quotes them, less any comment and the commas between them. */
struct strings rule_words(const char *text, const char *place);

/* WORDS are read like a command line of lld, or else of clang. */
struct patterns patterns_of(const struct strings *words, bool for_linker, const char *place);

/* The two sides of OLD => NEW. */
struct mapping {
    struct strings old, new;
};

struct mapping mapping_of(const struct strings *words, const char *place);

/* Indexes the finished ROWS of TABLE by how their patterns start. */
void chain_rows(struct table *table, struct row *rows);

#endif
