#include "engine/engine.h"

#include "config/settings.h"
#include "engine/table_rule.h"
#include "toolchain/toolchain.h"

void engine_run_phases(struct command *cmd, enum phase first, enum phase last)
{
    const struct settings *settings = cmd->settings;
    const struct registry *registry = &settings->registry;
    for (size_t i = registry_phase_start(registry, first); i < registry->phase_ends[last]; i++) {
        const struct rule *rule = registry->rules[i];
        if (!(rule->tools & cmd->tool) || !rule_is_on(settings, rule))
            continue;
        /* This hipcc runs nvcc, which wants the very flags that the rules would take away. */
        if (i >= registry->phase_ends[PHASE_ENVIRONMENT] && cmd->tool == TOOL_HIPCC &&
            toolchain_of(cmd)->is_nvidia)
            return;
        cmd->rule = rule->id;
        cmd->reason = rule->reason;
        if (rule->table)
            table_apply(cmd, rule->table);
        else
            rule->apply(cmd);
    }
}

void engine_rewrite(struct command *cmd)
{
    if (!cmd->opaque && cmd->outline.stage != STAGE_PROBE && cmd->settings->mode != MODE_OFF)
        engine_run_phases(cmd, PHASE_ENVIRONMENT, PHASE_DELIVERY);
}

const char *engine_refusal(const struct command *cmd)
{
    struct strings causes = {0};
    for (const struct change *change = cmd->changes; change; change = change->next) {
        const char *cause = format("[%s] %s", change->rule, change->reason);
        if (!strings_has(&causes, cause))
            strings_add(&causes, cause);
    }
    return format("strict mode: %s needs a cure: %s", cmd->name, strings_join(&causes, " "));
}
