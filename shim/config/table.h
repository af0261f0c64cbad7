/* A rule that only matches and maps flags, as data. rule_file.c parses it; engine/table_rule.c runs it. */
#ifndef HIPSHIM_TABLE_H
#define HIPSHIM_TABLE_H

#include "command/command.h"
#include "config/phase.h"

/* Placeholders in a replacement. They mean the arguments that matched, the option's value, and one item of a
 * comma-separated value. With {item}, the replacement is repeated for each item. */
#define PLACEHOLDER_MATCH "{match}"
#define PLACEHOLDER_VALUE "{value}"
#define PLACEHOLDER_ITEM "{item}"

enum {
    TOOL_HIP_CLANG = 1 << 15, /* an addition to enum tool: clang, on a command that concerns HIP */
    TABLE_CHAINS = 256,
    TABLE_DEPTH_LIMIT = 8,
};

/* A command can have several of these stages. */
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
    unsigned skipped;  /* how many leading characters of the value {value} leaves out */
};

/* Some argument must match one of the patterns; for `unless`, none may. */
struct requirement {
    const struct pattern *patterns;
    size_t count;
    bool unless;
};

/* The bounds are inclusive, and only the parts that they give are compared. Each may be NULL. */
struct version_range {
    const char *least, *most;
};

/* One section of a rule. A condition that is 0 or NULL always holds. The lists end in NULL. */
struct clause {
    unsigned tools, stages, languages;
    const char *archs; /* globs, separated by spaces */
    struct version_range clang, rocm;
    const struct requirement *requirements;
    size_t requirement_count;
    const char *const *additions;
    const char *const *variables; /* NAME=VALUE to set, NAME to unset */
};

/* A pattern and its replacement. The first row that matches is used. */
struct row {
    struct pattern pattern;
    const char *const *replacement; /* empty to drop */
    uint16_t clause;
    uint16_t next; /* index + 1 of the next row in this one's chain */
};

struct table {
    enum phase phase;             /* only for a site rule: rules/order.txt places the built-in ones */
    const struct clause *clauses; /* the first one's conditions apply to all of them */
    size_t clause_count;
    const struct row *rows;
    size_t row_count;
    uint64_t initials; /* initial_bit() of every argument that a row can match */
    /* Length of the hashed prefix: the shortest literal prefix of any pattern. */
    unsigned depth;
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

/* A quick filter on an argument's first letter. It rejects most of a long command (-I, -D and inputs) before
 * any hashing. */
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
