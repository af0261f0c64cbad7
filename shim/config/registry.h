/* The rules that a call knows, in the order in which they run. */
#ifndef HIPSHIM_REGISTRY_H
#define HIPSHIM_REGISTRY_H

#include "config/rule.h"

/* A built-in rule goes by this and its id where a site's rule has taken the id. No id has a colon. */
#define BUILT_IN_PREFIX "built-in:"

struct registry {
    const struct rule *const *rules;
    size_t count;
    size_t phase_ends[PHASE_COUNT]; /* the index after each phase's last rule */
};

/* Adds RULE at the end of PHASE. The old array is left as it is, so a copy of a registry can be extended. */
void registry_add(struct registry *registry, const struct rule *rule, enum phase phase);

/* The index of the first rule of PHASE. */
size_t registry_phase_start(const struct registry *registry, enum phase phase);

/* For code that means a built-in rule: that comes before a site's rule of the same id. NULL if there is none.
 */
const struct rule *registry_find(const struct registry *registry, const char *id);

/* For an id from the user or from a record: a site's rule comes first. NULL if there is none. */
const struct rule *registry_named(const struct registry *registry, const char *id);

/* Leaves ID to a site's rule, by giving BUILT_IN_PREFIX to a built-in rule that has it. */
void registry_free_id(struct registry *registry, const char *id);

/* The id without that prefix. */
const char *plain_rule_id(const char *id);

/* The error texts of RULE, spelled out. A site's rule means its braces literally. */
struct strings rule_symptoms(const struct rule *rule);

/* RULE must be in the registry. */
void registry_remove(struct registry *registry, const struct rule *rule);

/* ID may have any letter case, and _ for -. An unknown one fails with EXIT_USAGE, naming PLACE. */
const struct rule *registry_require(const struct registry *registry, const char *id, const char *place);

#endif
