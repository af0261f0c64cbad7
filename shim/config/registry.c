#include "config/registry.h"

#include "base/message.h"

static const struct rule **copy_rules(struct registry *registry)
{
    const struct rule **copy = alloc((registry->count + 1) * sizeof *copy);
    for (size_t i = 0; i < registry->count; i++)
        copy[i] = registry->rules[i];
    registry->rules = copy;
    return copy;
}

void registry_add(struct registry *registry, const struct rule *rule, enum phase phase)
{
    const struct rule **rules = copy_rules(registry);
    size_t at = registry->phase_ends[phase];
    memmove(rules + at + 1, rules + at, (registry->count++ - at) * sizeof *rules);
    rules[at] = rule;
    for (; phase < PHASE_COUNT; phase++)
        registry->phase_ends[phase]++;
}

size_t registry_phase_start(const struct registry *registry, enum phase phase)
{
    return phase ? registry->phase_ends[phase - 1] : 0;
}

const struct rule *registry_find(const struct registry *registry, const char *id)
{
    for (size_t i = 0; i < registry->count; i++)
        if (equal(registry->rules[i]->id, id))
            return registry->rules[i];
    return NULL;
}

void registry_remove(struct registry *registry, const struct rule *rule)
{
    const struct rule **rules = copy_rules(registry);
    size_t at = 0;
    while (rules[at] != rule)
        at++;
    memmove(rules + at, rules + at + 1, (--registry->count - at) * sizeof *rules);
    for (enum phase phase = 0; phase < PHASE_COUNT; phase++)
        registry->phase_ends[phase] -= registry->phase_ends[phase] > at;
}

const struct rule *registry_require(const struct registry *registry, const char *id, const char *place)
{
    struct strings words = text_split(text_lower(id), "_"), ids = {0};
    const char *wanted = strings_join(&words, "-");
    const struct rule *rule = registry_find(registry, wanted);
    if (rule)
        return rule;
    for (size_t i = 0; i < registry->count; i++)
        strings_add(&ids, registry->rules[i]->id);
    fail(EXIT_USAGE, "%s: there is no rule '%s'; did you mean '%s'?", place, id, nearest_word(wanted, &ids));
}
