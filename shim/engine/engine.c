#include "engine/engine.h"

#include "config/settings.h"
#include "config/symptom.h"
#include "engine/table_rule.h"
#include "toolchain/toolchain.h"

/* A retry's rule waits until a try has failed with its symptom. */
static bool is_due(struct command *cmd, const struct rule *rule)
{
    if (!rule->could_need)
        return true;
    if (!rule->could_need(cmd))
        return false;
    if (rule->is_certain && rule->is_certain(cmd))
        return true;
    if (cmd->gets_no_retry)
        return false;
    strings_add(&cmd->retries, rule->id);
    return cmd->failure && (symptoms_appear_in(rule->symptoms, cmd->failure) ||
                            symptoms_appear_in(rule->triggers, cmd->failure));
}

void engine_run_phases(struct command *cmd, enum phase first, enum phase last)
{
    const struct settings *settings = cmd->settings;
    const struct registry *registry = &settings->registry;
    for (size_t i = registry_phase_start(registry, first); i < registry->phase_ends[last]; i++) {
        const struct rule *rule = registry->rules[i];
        if (!(rule->tools & cmd->tool) || !rule_is_on(settings, rule) ||
            strings_has(&cmd->withheld, rule->id))
            continue;
        /* This hipcc runs nvcc, which wants the very flags that the rules would take away. */
        if (i >= registry->phase_ends[PHASE_ENVIRONMENT] && cmd->tool == TOOL_HIPCC &&
            toolchain_of(cmd)->is_nvidia)
            return;
        cmd->rule = rule->id;
        cmd->reason = rule->reason;
        if (rule->table)
            table_apply(cmd, rule->table);
        else if (is_due(cmd, rule))
            rule->apply(cmd);
    }
}

static bool any_rule_opens_response_files(const struct settings *settings)
{
    const struct registry *registry = &settings->registry;
    for (size_t i = 0; i < registry->count; i++)
        if (registry->rules[i]->opens_response_files && rule_is_on(settings, registry->rules[i]))
            return true;
    return false;
}

void engine_rewrite(struct command *cmd, cure_guard *guard)
{
    const struct settings *settings = cmd->settings;
    if (cmd->opaque || cmd->outline.stage == STAGE_PROBE || settings->mode == MODE_OFF)
        return;
    if (cmd->tool == TOOL_HIPCC && cmd->response_files) {
        cmd->hides_response_files = !any_rule_opens_response_files(settings);
        if (cmd->hides_response_files)
            classify(cmd);
    }
    engine_run_phases(cmd, PHASE_ENVIRONMENT, FIRST_GUARDED_PHASE - 1);
    struct command *given = guard && command_compiles_source(cmd) ? command_copy(cmd) : NULL;
    engine_run_phases(cmd, FIRST_GUARDED_PHASE, PHASE_DELIVERY);
    if (given)
        guard(cmd, given);
}
