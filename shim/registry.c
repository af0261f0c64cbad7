#include "registry.h"

#include "base/message.h"

extern const struct rule *const first_rule[] __asm__("__start_hipshim_rules");
extern const struct rule *const end_of_rules[] __asm__("__stop_hipshim_rules");

struct registry registry_of_built_in_rules(void)
{
    struct registry registry = {0};
    for (const struct rule *const *entry = first_rule; entry != end_of_rules; entry++)
        registry_add(&registry, *entry);
    return registry;
}

void registry_add(struct registry *registry, const struct rule *rule)
{
    registry->rules =
        alloc_reserve(registry->rules, &registry->capacity, registry->count + 1, sizeof(void *));
    size_t at = registry->count++;
    for (; at > 0 && registry->rules[at - 1]->phase > rule->phase; at--)
        registry->rules[at] = registry->rules[at - 1];
    registry->rules[at] = rule;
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
    size_t kept = 0;
    for (size_t i = 0; i < registry->count; i++)
        if (registry->rules[i] != rule)
            registry->rules[kept++] = registry->rules[i];
    registry->count = kept;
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
