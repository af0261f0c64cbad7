#include "engine/guard/guard.h"

#include "command/classify.h"
#include "config/settings.h"
#include "inspect/processors.h"
#include "inspect/sources/front_end.h"

static void list_passes(struct guarded_source *source)
{
    const struct command *cmd = source->cured;
    struct strings processors = command_processors(cmd);
    struct compiler_pass *passes = alloc((processors.count + 2) * sizeof *passes);
    source->passes = passes;
    if (!command_compiles_hip(cmd)) {
        source->pass_count = 1;
        return;
    }
    passes[source->pass_count++] =
        (struct compiler_pass){"--cuda-host-only", processors.count ? processors.items[0] : NULL};
    for (size_t i = 0; command_has_device_pass(cmd) && (i < processors.count || !i); i++)
        passes[source->pass_count++] =
            (struct compiler_pass){"--cuda-device-only", processors.count ? processors.items[i] : NULL};
}

struct strings guarded_rules_of(const struct command *cmd)
{
    static const enum phase phases[] = {PHASE_LOCATE, PHASE_FLAGS, PHASE_HEADERS};
    const struct registry *registry = &cmd->settings->registry;
    struct strings ids = {0};
    for (const struct change *change = cmd->changes; change; change = change->next)
        for (size_t i = 0; i < COUNT_OF(phases); i++)
            for (size_t j = registry_phase_start(registry, phases[i]); j < registry->phase_ends[phases[i]];
                 j++)
                if (registry->rules[j]->id == change->rule && !registry->rules[j]->table &&
                    !strings_has(&ids, change->rule))
                    strings_add(&ids, change->rule);
    return ids;
}

struct guard_facts guard_facts_of(const struct command *cmd, const char *id)
{
    const struct rule *rule = registry_find(&cmd->settings->registry, id);
    return rule ? rule->guard : (struct guard_facts){0};
}

struct objection objection_to_unread(const struct guarded_source *source, const struct preprocessed *reading,
                                     const char *rule)
{
    return (struct objection){
        rule, format("%s is not applied, because %s cannot be preprocessed to check it: %.*s", rule,
                     source->path, (int)strcspn(reading->errors, "\n"), reading->errors)};
}

static size_t index_of_input(const struct command *cmd, const char *path)
{
    size_t index = 0;
    while (index < cmd->count && !(cmd->args[index].role == ROLE_INPUT && equal(cmd->args[index].text, path)))
        index++;
    return index;
}

struct sources {
    struct guarded_source *items;
    size_t count, capacity;
};

/* None if no cure has to be checked. */
static struct sources sources_of(const struct command *original, const struct command *cured)
{
    struct sources sources = {0};
    if (!guarded_rules_of(cured).count && !first_port_rule(cured))
        return sources;
    struct command *given = command_copy(original);
    engine_run_phases(given, FIRST_GUARDED_PHASE, FIRST_PHASE_OF_A_SOURCE - 1);
    for (size_t i = 0; (i = command_find_source(cured, i)) < cured->count; i++) {
        const char *path = cured->args[i].text;
        if (index_of_input(given, path) == given->count)
            continue;
        struct guarded_source source = {.original = original,
                                        .given =
                                            command_with_source(given, index_of_input(given, path), path),
                                        .cured = command_with_source(cured, i, path),
                                        .path = path};
        source.cured->changes = cured->changes;
        list_passes(&source);
        sources.items = alloc_reserve(sources.items, &sources.capacity, sources.count + 1, sizeof source);
        sources.items[sources.count++] = source;
    }
    return sources;
}

static struct objection first_objection(struct sources sources)
{
    struct objection objection = {0};
    for (size_t i = 0; i < sources.count && !objection.rule; i++) {
        objection = ports_objection(&sources.items[i]);
        if (!objection.rule)
            objection = shared_headers_objection(&sources.items[i]);
    }
    return objection.rule ? objection : warps_objection(sources.items, sources.count);
}

void guard_cures(struct command *cured, struct command *given)
{
    struct sources sources = sources_of(given, cured);
    /* Later objections mostly follow from the first. */
    bool has_warned = false;
    for (struct objection objection; (objection = first_objection(sources)).rule; has_warned = true) {
        strings_add(&given->withheld, objection.rule);
        given->rule = objection.rule;
        if (!has_warned)
            command_warn(given, "%s", objection.text);
        *cured = *command_copy(given);
        engine_run_phases(cured, FIRST_GUARDED_PHASE, PHASE_DELIVERY);
        sources = sources_of(given, cured);
    }
    if (sources.count)
        add_warp_checks(cured, sources.items, sources.count);
}
