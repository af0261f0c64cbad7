/* The rules that a call knows, in the order in which they run. */
#ifndef HIPSHIM_REGISTRY_H
#define HIPSHIM_REGISTRY_H

#include "rule.h"

struct registry {
    const struct rule **rules;
    size_t count, capacity;
};

struct registry registry_of_built_in_rules(void);

/* RULE runs last in its phase. */
void registry_add(struct registry *registry, const struct rule *rule);

/* NULL if there is none. */
const struct rule *registry_find(const struct registry *registry, const char *id);

void registry_remove(struct registry *registry, const struct rule *rule);

/* ID may have any letter case, and _ for -. An unknown one fails with EXIT_USAGE, naming PLACE. */
const struct rule *registry_require(const struct registry *registry, const char *id, const char *place);

#endif
