/* A rule, and all that a file in rules/ needs to define one. */
#ifndef HIPSHIM_RULE_H
#define HIPSHIM_RULE_H

#include "classify.h"
#include "verbs.h"

/* Rules run phase by phase, and within a phase in the order of their files' names. The flag tables
 * count as one file, rules/tables.c, and promise no order among themselves. */
enum phase {
    PHASE_ENVIRONMENT, /* variables and the choice of platform */
    PHASE_FOREIGN,     /* flags meant for another compiler, whose values would pass for inputs */
    PHASE_LOCATE,      /* where the toolchain's parts are */
    PHASE_ARCH_SPELLING,
    PHASE_ARCH_FROM_INPUTS,
    PHASE_ARCH_CHOICE,
    PHASE_ARCH_EXTRA,
    PHASE_ARCH_REPAIR,
    PHASE_ARCH_CLASH, /* after it the archs are final */
    PHASE_FLAGS,
    PHASE_HEADERS,
    PHASE_LINK,
    PHASE_SITE,
    PHASE_DELIVERY, /* getting the final arguments past hipcc */
    PHASE_COUNT,
};

struct rule {
    const char *id;
    enum phase phase;
    unsigned tools;
    bool opt_in;
    void (*apply)(struct command *cmd);
    const char *const *symptoms; /* error texts, exactly as printed; `*` stands for a part that varies */
    const char *reason;          /* what is wrong, in a sentence; it goes into the log */
    const char *cure;            /* what the rule does, in a sentence */
    const char *needs;           /* the settings without which it does nothing, as NAME=VALUE...; or NULL */
    const char *risk;
    const char *link;          /* an upstream report, or NULL */
    const struct table *table; /* only if it comes from an INI file */
    const char *place;         /* FILE:LINE, only for a site's own rule */
};

#define SYMPTOMS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Defining a rule registers it: the linker gathers this section. */
#define RULE(name)                                                                                           \
    static const struct rule name;                                                                           \
    __attribute__((used, section("hipshim_rules"))) static const struct rule *const name##_entry = &(name);  \
    static const struct rule name

#endif
