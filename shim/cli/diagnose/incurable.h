/* Faults for which no rewritten command would be sound. */
#ifndef HIPSHIM_DIAGNOSE_INCURABLE_H
#define HIPSHIM_DIAGNOSE_INCURABLE_H

#include <stddef.h>

struct incurable {
    const char *id;
    const char *const *symptoms; /* as a rule's */
    const char *const
        *context;       /* if the symptoms have other causes too: the output must also hold one of these */
    const char *reason; /* what is wrong */
    const char *why_no_rule;
    const char *change; /* what the user can do */
    const char *link;   /* an upstream report, or NULL */
};

extern const struct incurable incurables[];
extern const size_t incurable_count;

#endif
