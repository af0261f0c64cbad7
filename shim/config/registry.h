/* The rules that a call knows, in the order in which they run. */
#ifndef HIPSHIM_REGISTRY_H
#define HIPSHIM_REGISTRY_H

#include "config/rule.h"

struct registry {
    const struct rule *const *rules;
    size_t count;
    size_t phase_ends[PHASE_COUNT]; /* the index after each phase's last rule */
};

/* Adds RULE at the end of PHASE. The old array is left as it is, so a copy of a registry can be extended. */
void registry_add(struct registry *registry, const struct rule *rule, enum phase phase);

/* The index of the first rule of PHASE. */
size_t registry_phase_start(const struct registry *registry, enum phase phase);

/* NULL if there is none. */
const struct rule *registry_find(const struct registry *registry, const char *id);

/* RULE must be in the registry. */
void registry_remove(struct registry *registry, const struct rule *rule);

/* ID may have any letter case, and _ for -. An unknown one fails with EXIT_USAGE, naming PLACE. */
const struct rule *registry_require(const struct registry *registry, const char *id, const char *place);

#endif
