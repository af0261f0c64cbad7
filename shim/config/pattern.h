/* The arguments and patterns in a line of a rule file. A mistake fails with EXIT_USAGE, naming PLACE. */
#ifndef HIPSHIM_PATTERN_H
#define HIPSHIM_PATTERN_H

#include "config/table.h"

struct patterns {
    struct pattern *items;
    size_t count, capacity;
};

/* Splits TEXT into words with shell quoting. A comment, and commas between words, are removed. */
struct strings rule_words(const char *text, const char *place);

/* WORDS are parsed with lld's options if FOR_LINKER is set, and otherwise with clang's. */
struct patterns patterns_of(const struct strings *words, bool for_linker, const char *place);

/* The two sides of OLD => NEW. */
struct mapping {
    struct strings old, new;
};

struct mapping mapping_of(const struct strings *words, const char *place);

/* Builds TABLE's hash chains, which index the finished ROWS by the start of their patterns. */
void chain_rows(struct table *table, struct row *rows);

#endif
