/* What diagnose knows beyond the rules' own symptoms. It comes from the INI files in faults/, whose format
 * docs/diagnose.md describes. */
#ifndef HIPSHIM_DIAGNOSE_KNOWLEDGE_H
#define HIPSHIM_DIAGNOSE_KNOWLEDGE_H

#include "config/registry.h"
#include "tool/diagnose/record_tests.h"

/* One thing that can be wrong: a fault that no rule cures, or the fault of a rule. */
struct cause {
    const char *id;
    const struct rule *rule;                          /* NULL if no rule cures it */
    const char *reason, *why_no_rule, *change, *link; /* without a rule; the second and last may be NULL */
    struct strings explains; /* the ids of causes that are only effects of this one */
    size_t index;            /* its position among the causes */
    struct cause *prev, *next;
};

/* Texts, any of which satisfies it. */
struct condition {
    struct strings texts;
    size_t last_line; /* the last line read so far that has one of them, or 0 */
};

/* Error texts that point to one cause, and the conditions under which they do. */
struct sign {
    const struct cause *cause;
    struct strings symptoms;
    struct condition near, not_near; /* in the lines around the symptom */
    struct condition with, unless;   /* anywhere in the log */
    struct record_tests record_tests;
    enum precedence precedence;
    struct strings or_rules; /* the ids of rules that cure another cause of the same texts */
    bool is_rules_own;       /* it has the symptoms that the rule itself declares */
    struct sign *prev, *next;
};

enum line_kind {
    LINE_ERROR,     /* says what went wrong */
    LINE_SUMMARY,   /* only says that something went wrong */
    LINE_NOT_ERROR, /* is no error, whatever else it holds */
    LINE_HARMLESS,  /* the start of a message in which a symptom means nothing */
    LINE_SHIM,      /* shows that the build ran under hipshim */
    LINE_KIND_COUNT
};

struct knowledge {
    struct cause *causes; /* the rules in their order, then the faults */
    size_t cause_count;
    struct sign *signs;
    struct strings lines[LINE_KIND_COUNT];
    struct clues *clues;        /* their index, once a log has been read */
    struct strings unknown_ids; /* named in the files, but neither a fault nor a rule of the registry */
};

struct knowledge_file {
    const char *name, *text;
};

/* The files of faults/. The list ends with a NULL name. */
extern const struct knowledge_file built_in_knowledge[];

/* A mistake in FILES fails with EXIT_USAGE, naming the place. */
struct knowledge *knowledge_parse(const struct knowledge_file *files, const struct registry *registry);

/* NULL if there is none. */
struct cause *knowledge_cause(const struct knowledge *knowledge, const char *id);

#endif
