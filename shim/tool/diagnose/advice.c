#include "tool/diagnose/advice.h"

#include "base/environment.h"

#define PLAIN_RUN "hipshim run --"

enum readiness readiness_of(const struct settings *settings, const struct rule *rule)
{
    return rule_is_on(settings, rule) ? RULE_READY : rule->opt_in ? RULE_OPT_IN : RULE_SWITCHED_OFF;
}

bool needs_rtc(const struct rule *rule)
{
    return rule->tools == TOOL_HIPRTC;
}

/* A rule's needs give HIPSHIM_ARCH a placeholder, which is left out if the user has set archs. */
static void add_needs(const struct rule *rule, const struct settings *settings, struct strings *words)
{
    for_each_string (setting, text_split(rule->needs, " "))
        if (!strings_has(words, setting) &&
            !(after_prefix(setting, "HIPSHIM_ARCH=") && settings->archs.count))
            strings_add(words, setting);
}

/* The user's other switches stay as they are. A variable outranks the config files. */
static void switch_on(const struct strings *ids, const struct settings *settings, const struct strings *env,
                      struct strings *words)
{
    struct strings enabled = text_split(env_get(env, "HIPSHIM_ENABLE"), LIST_SEPARATORS);
    struct strings disabled = text_split(env_get(env, "HIPSHIM_DISABLE"), LIST_SEPARATORS), kept = {0};
    for_each_string (id, disabled)
        if (!strings_has(ids, registry_require(&settings->registry, id, "HIPSHIM_DISABLE")->id))
            strings_add(&kept, id);
    if (kept.count != disabled.count)
        strings_add(words, format("HIPSHIM_DISABLE=%s", shell_quote(strings_join(&kept, ","))));
    for_each_string (id, *ids)
        strings_add(&enabled, id);
    strings_add(words, format("HIPSHIM_ENABLE=%s", shell_quote(strings_join(&enabled, ","))));
}

const char *advised_command(const struct finding *findings, const struct settings *settings,
                            const struct strings *env)
{
    struct strings words = {0}, not_on = {0};
    bool has_rule = false, with_rtc = false, group_is_served = false;
    for (const struct finding *finding = findings; finding; finding = finding->next) {
        const struct rule *rule = finding->firing == FIRING_NO ? NULL : finding->rule;
        with_rtc |= rule && needs_rtc(rule);
        group_is_served &= finding->is_alternative;
        if (!rule || (group_is_served && finding->firing != FIRING_YES))
            continue;
        has_rule = group_is_served = true;
        add_needs(rule, settings, &words);
        if (!rule_is_on(settings, rule))
            strings_add(&not_on, rule->id);
    }
    if (!has_rule)
        return NULL;
    if (settings->mode != MODE_FIX)
        strings_add(&words, "HIPSHIM_MODE=fix");
    if (not_on.count)
        switch_on(&not_on, settings, env, &words);
    strings_add(&words, with_rtc ? "hipshim run --rtc --" : PLAIN_RUN);
    return strings_join(&words, " ");
}

/* Whether a retry fires depends on the source, so only the rule itself can tell. The symptoms of another rule
 * quote what it looks for, unless it says that it needs more. */
static bool is_sure_to_fire(const struct finding *finding)
{
    const struct rule *rule = finding->rule;
    if (!rule || finding->firing != FIRING_UNKNOWN)
        return finding->firing == FIRING_YES;
    return !finding->is_alternative && !rule->could_need && !rule->diagnosis.only_if && !rule->place;
}

struct advice advice_for(const struct finding *findings, bool ran_under_shim, const struct settings *settings,
                         const struct strings *env)
{
    struct advice advice = {.command = advised_command(findings, settings, env)};
    if (ran_under_shim && equal(advice.command, PLAIN_RUN))
        return (struct advice){.was_followed = true};
    for (const struct finding *finding = findings; finding; finding = finding->next)
        advice.is_certain |= is_sure_to_fire(finding);
    return advice;
}
