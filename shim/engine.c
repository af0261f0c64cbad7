#include "engine.h"

#include "settings.h"
#include "toolchain.h"

void engine_run_phases(struct command *cmd, enum phase first, enum phase last)
{
    const struct settings *settings = cmd->settings;
    for (size_t i = 0; i < settings->registry.count; i++) {
        const struct rule *rule = settings->registry.rules[i];
        if (rule->phase < first || rule->phase > last || !(rule->tools & cmd->tool) ||
            !rule_is_on(settings, rule))
            continue;
        /* This hipcc runs nvcc, which wants the very flags that the rules would take away. */
        if (rule->phase > PHASE_ENVIRONMENT && cmd->tool == TOOL_HIPCC && toolchain_of(cmd)->is_nvidia)
            return;
        cmd->rule = rule->id;
        cmd->reason = rule->reason;
        rule->apply(cmd);
    }
}

void engine_rewrite(struct command *cmd)
{
    if (!cmd->opaque && cmd->outline.stage != STAGE_PROBE && cmd->settings->mode != MODE_OFF)
        engine_run_phases(cmd, 0, PHASE_COUNT);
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
