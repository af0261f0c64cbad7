#include "config/registry.h"

#include "base/message.h"
#include "config/symptom.h"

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

const char *plain_rule_id(const char *id)
{
    const char *plain = after_prefix(id, BUILT_IN_PREFIX);
    return plain ? plain : id;
}

static const struct rule *find_rule(const struct registry *registry, const char *id, bool of_site)
{
    for (size_t i = 0; id && i < registry->count; i++) {
        const struct rule *rule = registry->rules[i];
        if (of_site ? rule->place && equal(rule->id, id)
                    : !rule->place && (equal(plain_rule_id(rule->id), plain_rule_id(id)) ||
                                       equal(rule->former_id, plain_rule_id(id))))
            return rule;
    }
    return NULL;
}

const struct rule *registry_find(const struct registry *registry, const char *id)
{
    const struct rule *rule = find_rule(registry, id, false);
    return rule ? rule : find_rule(registry, id, true);
}

const struct rule *registry_named(const struct registry *registry, const char *id)
{
    const struct rule *rule = find_rule(registry, id, true);
    return rule ? rule : find_rule(registry, id, false);
}

void registry_free_id(struct registry *registry, const char *id)
{
    for (size_t i = 0; i < registry->count; i++) {
        if (registry->rules[i]->place || !equal(registry->rules[i]->id, id))
            continue;
        struct rule *renamed = alloc(sizeof *renamed);
        *renamed = *registry->rules[i];
        renamed->id = format(BUILT_IN_PREFIX "%s", id);
        copy_rules(registry)[i] = renamed;
    }
}

struct strings rule_symptoms(const struct rule *rule)
{
    return rule->place ? strings_of(rule->symptoms) : symptoms_spelled(rule->symptoms);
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
    const struct rule *rule = registry_named(registry, wanted);
    if (rule)
        return rule;
    for (size_t i = 0; i < registry->count; i++)
        strings_add(&ids, registry->rules[i]->id);
    fail(EXIT_USAGE, "%s: there is no rule '%s'; did you mean '%s'?", place, id, nearest_word(wanted, &ids));
}
