#include "wrapper/entry/setup_step.h"

#include "config/settings.h"
#include "engine/engine.h"
#include "engine/log.h"
#include "rules/built_in.h"

struct command *setup_step(const char *name, const char *real, const char *const *argv,
                           const struct strings *env, bool logs)
{
    struct settings *settings = alloc(sizeof *settings);
    *settings = *settings_load(&built_in_rules, env);
    if (settings->mode == MODE_OFF)
        return NULL;
    /* Strict mode judges the build's commands. It needs the same set-up as a normal build to reach them. */
    if (settings->mode == MODE_STRICT)
        settings->mode = MODE_FIX;
    struct command *cmd = command_read(TOOL_BUILD, name, real, argv, env, settings);
    engine_run_phases(cmd, PHASE_ENVIRONMENT, PHASE_ENVIRONMENT);
    struct plan plan = {.cmd = cmd, .makes_changes = cmd->changes && settings->mode == MODE_FIX};
    if (cmd->changes && logs)
        log_plan(&plan);
    return plan.makes_changes ? cmd : NULL;
}
