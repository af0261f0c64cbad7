#include "tool/diagnose/firing.h"

#include "base/environment.h"
#include "base/process.h"
#include "engine/guard/guard.h"
#include "tool/diagnose/local_command.h"

static struct {
    __typeof__(process_runner) real;
    const struct strings *inputs;
    bool has_refused;
} filter;

/* Only --try compiles what a log names, and it says so first. */
static struct process_result run_unless_it_reads_inputs(const struct strings *argv, const struct strings *env,
                                                        int seconds)
{
    for_each_string (word, *argv)
        if (*word == '@' || strings_has(filter.inputs, word)) {
            filter.has_refused = true;
            return (struct process_result){
                .out.data = alloc(1), .err.data = alloc(1), .status = 1, .unknown = "was not run"};
        }
    return filter.real(argv, env, seconds);
}

static enum firing firing_on(const struct local_command *local, const struct rule *rule,
                             const struct record *record)
{
    struct strings env = strings_of(local->env.items);
    env_set(
        &env, "HIPSHIM_ENABLE",
        format("%s,%s", rule->id, env_get(&env, "HIPSHIM_ENABLE") ? env_get(&env, "HIPSHIM_ENABLE") : ""));
    env_set(&env, "HIPSHIM_DISABLE", NULL);
    struct command *cmd = local_command_read(local, &env);
    /* The others act on a tool that this one calls, or need a setting that only the user knows. */
    if (!(rule->tools & cmd->tool) || rule->needs)
        return FIRING_UNKNOWN;
    cmd->failure = record->text.data;
    filter = (__typeof__(filter)){process_runner, &local->inputs, false};
    process_runner = run_unless_it_reads_inputs;
    engine_rewrite(cmd, guard_cures);
    process_runner = filter.real;
    if (filter.has_refused || cmd->unknowns->count)
        return FIRING_UNKNOWN;
    for (const struct change *change = cmd->changes; change; change = change->next)
        if (equal(change->rule, rule->id))
            return FIRING_YES;
    /* A rule for links may act on another command of the build, as by adding -fPIC. */
    return local->left_out.count || !command_compiles_source(cmd) ? FIRING_UNKNOWN : FIRING_NO;
}

void check_firing(struct finding *findings, const struct settings *settings, const struct strings *env)
{
    for (struct finding *finding = findings; finding; finding = finding->next) {
        const struct record *record = finding->first->record;
        if (!finding->rule || !record || !record->step || !record->step->command.size)
            continue;
        struct local_command local = local_command_begin(record->step, settings, env);
        if (local.refusal)
            continue;
        finding->firing = firing_on(&local, finding->rule, record);
        local_command_end(&local);
    }
}
