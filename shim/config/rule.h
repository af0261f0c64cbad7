/* A rule, and everything that a file in rules/ needs to define one. */
#ifndef HIPSHIM_RULE_H
#define HIPSHIM_RULE_H

#include "command/classify.h"
#include "command/edit.h"
#include "config/phase.h"
#include "config/wordings.h"
#include "rule_order.h"

/* What the guard must know about a rule, beyond the changes that it sees. */
struct guard_facts {
    bool translates_nvcc;   /* it translates flags of nvcc, most of which clang rejects */
    bool parts_macro_lists; /* it makes several -D options of one, which other files may get whole */
    bool fits_shuffles;     /* a source that needs it has been written for HIP's shuffles */
    bool supplies_warps;    /* it adds include/hipshim/cuda/warp.h */
    const char *detectable; /* globs over the arguments by which it declares what host code can detect */
    const char *arch_macro; /* a macro that it defines by the archs, so that other files may lack it */
};

enum precedence {
    PRECEDENCE_NORMAL,
    PRECEDENCE_GENERAL,  /* any other match of the same words wins */
    PRECEDENCE_ALONE,    /* it counts only if the log shows no other cause */
    PRECEDENCE_IN_ERROR, /* the same, and only as part of an error, or if the log has none */
    PRECEDENCE_NO_ERROR, /* it counts only if the log has no error either */
};

/* What `hipshim diagnose` needs beyond the symptoms. Nothing here makes a rule fire. The members mean the
 * same as a fault's keys in docs/diagnose.md. */
struct diagnosis_facts {
    const char *const *near, *const *not_near, *const *with, *const *unless;
    const char *const *record; /* conditions on the error's record, each as "KEY = TEXT" */
    enum precedence precedence;
    const char *const *hints, *const *hints_with; /* weaker signs, and what the log must have for them */
    const char *explains;                         /* the ids of causes that are only effects of this fault */
    const char *only_if;   /* what the rule needs in order to fire, if a log cannot show that */
    const char *otherwise; /* what to do if that is not so */
};

struct rule {
    const char *id;
    const char *former_id; /* of a rule that it replaces, which settings and logs may still name */
    unsigned tools;
    bool opt_in;
    bool is_port;              /* only a source that was written for CUDA needs it */
    bool opens_response_files; /* without such a rule, hipcc never sees what is in one */
    bool waits_for_rtc_fault;  /* a retry of the hipRTC library, whose `apply` looks at the faults shown */
    unsigned rtc_fault;        /* the fault that its symptoms show in hipRTC's log, if they are proof of it */
    void (*apply)(struct command *cmd); /* NULL if the rule has a table instead */
    /* Only for a retry: a cheap check of whether the command could need it. `apply` then runs only after a
     * try has failed with one of the symptoms, and finds that output in cmd->failure. */
    bool (*could_need)(struct command *cmd);
    /* Optional for a retry, and asked after could_need: whether the command is sure to have the fault. It
     * then gets the cure in its first try, even if it is a configure probe. */
    bool (*is_certain)(struct command *cmd);
    struct guard_facts guard;
    struct diagnosis_facts diagnosis;
    const char *const *symptoms; /* its error texts, in the notation of config/symptom.h */
    const char *const *triggers; /* wider texts that start a retry too, but are too common to name the rule */
    const char *reason;          /* what is wrong, in a sentence; it goes into the log */
    const char *cure;            /* what the rule does, in a sentence */
    const char *needs;           /* the settings without which it does nothing, as NAME=VALUE...; or NULL */
    const char *risk;
    const char *link;          /* an upstream report, or NULL */
    const struct table *table; /* only if it comes from an INI file */
    const char *place;         /* FILE:LINE, only for a site's own rule */
};

/* NAME is the rule's id with underscores. rules/order.txt gives the rule its phase and its position. */
#define RULE(name)                                                                                           \
    _Static_assert(name##_is_listed_in_order_txt, "");                                                       \
    const struct rule rule_##name

#endif
