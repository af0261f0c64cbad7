/* A rule that only matches and maps flags, as data. rule_file.c parses it; engine/table_rule.c runs it. */
#ifndef HIPSHIM_TABLE_H
#define HIPSHIM_TABLE_H

#include "command/command.h"
#include "config/phase.h"

/* In a replacement: the arguments that matched, the option's value, and one item of that comma list,
 * for each of which the replacement is repeated. */
#define PLACEHOLDER_MATCH "{match}"
#define PLACEHOLDER_VALUE "{value}"
#define PLACEHOLDER_ITEM "{item}"

enum {
    TOOL_HIP_CLANG = 1 << 15, /* beside the bits of enum tool: clang, on a command that concerns HIP */
    TABLE_CHAINS = 256,
    TABLE_DEPTH_LIMIT = 8,
};

/* A command can be at several. */
enum table_stage {
    AT_PREPROCESS = 1 << 0,
    AT_COMPILE = 1 << 1,
    AT_LINK = 1 << 2,
    AT_DEVICE = 1 << 3,
};

struct pattern {
    const char *name;  /* a glob over one argument, or the name of an option that has a value */
    const char *value; /* a glob over that value, joined or separate; or NULL */
    unsigned literal;  /* the length of NAME before its first wildcard */
    unsigned skipped;  /* how much of the value's start a placeholder leaves out */
};

/* Some argument must match one of the patterns; for `unless`, none may. */
struct requirement {
    const struct pattern *patterns;
    size_t count;
    bool unless;
};

/* Inclusive, and as exact as they are written. Each may be NULL. */
struct version_range {
    const char *least, *most;
};

/* One section of a rule. A condition that is 0 or NULL always holds. The lists end in NULL. */
struct clause {
    unsigned tools, stages, languages;
    const char *archs; /* globs, parted by blanks */
    struct version_range clang, rocm;
    const struct requirement *requirements;
    size_t requirement_count;
    const char *const *additions;
    const char *const *variables; /* NAME=VALUE to set, NAME to unset */
};

/* What takes the place of a match. The first row that matches counts. */
struct row {
    struct pattern pattern;
    const char *const *replacement; /* empty to drop */
    uint16_t clause;
    uint16_t next; /* index + 1 of the next row in this one's chain */
};

struct table {
    enum phase phase;             /* only for a site rule: rules/order.txt places the built-in ones */
    const struct clause *clauses; /* the conditions of the first hold for all */
    size_t clause_count;
    const struct row *rows;
    size_t row_count;
    uint64_t initials;             /* initial_bit() of every argument that a row can match */
    unsigned depth;                /* how many characters choose a chain: as many as no pattern leaves open */
    uint16_t chains[TABLE_CHAINS]; /* index + 1 of the first row */
};

static inline bool uses_placeholder(const char *const *words, const char *placeholder)
{
    while (*words && !strstr(*words, placeholder))
        words++;
    return *words;
}

static inline const char *after_dashes(const char *option)
{
    return option + 1 + (option[1] == '-');
}

/* The -I, -D and inputs of which long commands are made fail this first test, and cost no more. */
static inline uint64_t initial_bit(const char *text)
{
    return UINT64_C(1) << (*text == '-' ? (unsigned char)*after_dashes(text) % 64 : 0);
}

static inline unsigned table_chain_of(const struct table *table, const char *text)
{
    unsigned hash = 0;
    if (*text != '-')
        return 0;
    text = after_dashes(text);
    for (unsigned i = 0; i < table->depth && text[i]; i++)
        hash = hash * 31 + (unsigned char)text[i];
    return hash % TABLE_CHAINS;
}

#endif
