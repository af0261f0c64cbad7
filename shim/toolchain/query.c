/* A cached answer starts with "=". A query that got none is cached for a minute as "?SECONDS WHY", so
 * that the jobs of a parallel build do not each wait for the same hung tool. */
#include "toolchain/query.h"

#include "base/environment.h"
#include "config/settings.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    MOST_RUNS_FOR_ONE_ANSWER = 2
};

struct strings probe_environment(const struct command *cmd)
{
    static const char *const distracting[] = {APPENDED_FLAGS_VARIABLE, "HIPCC_LINK_FLAGS_APPEND",
                                              "HIPCC_VERBOSE", "HIP_CLANG_LAUNCHER", "HCC_AMDGPU_TARGET"};
    struct strings env = strings_of(cmd->env.items);
    for (size_t i = 0; i < COUNT_OF(distracting); i++)
        env_set(&env, distracting[i], NULL);
    env_set(&env, "HIPSHIM_MODE", "off");
    return env;
}

struct query query_named(const struct command *cmd, const char *name)
{
    int seconds = cmd->settings && cmd->settings->timeout ? cmd->settings->timeout : PROBE_SECONDS;
    return (struct query){.cmd = cmd, .fact = fact_named(&cmd->env, name), .seconds = seconds};
}

struct process_result query_run(struct query *query, const struct strings *argv, const struct strings *env)
{
    struct strings usual = env ? *env : probe_environment(query->cmd);
    struct process_result result = process_run(argv, &usual, query->seconds);
    if (result.unknown && !query->unknown)
        query->unknown = format("%s %s", argv->items[0], result.unknown);
    return result;
}

struct process_result query_run_once(const struct command *cmd, const struct strings *argv)
{
    struct query query = query_named(cmd, "");
    struct process_result result = query_run(&query, argv, NULL);
    if (query.unknown)
        command_note_unknown(cmd, query.unknown);
    return result;
}

/* A longer time limit than the one that failed is worth another try. */
static const char *load(const struct query *query)
{
    const char *stored = fact_load(&query->fact);
    return stored && *stored == '?' && strtol(stored + 1, NULL, 10) < query->seconds ? NULL : stored;
}

static const char *ask_and_store(struct query *query, query_asker *ask, const void *context)
{
    fact_start_asking(&query->fact);
    const char *answer = ask(query, context);
    if (query->unknown) {
        query->fact.expires_soon = true;
        answer = format("?%d %s", query->seconds, query->unknown);
    } else if (answer) {
        answer = format("=%s", answer);
    }
    if (answer)
        fact_store(&query->fact, answer);
    return answer;
}

const char *query_result(struct query *query, query_asker *ask, const void *context)
{
    const char *stored = load(query);
    if (!stored) {
        int lock = fact_lock(&query->fact, MOST_RUNS_FOR_ONE_ANSWER * query->seconds + 2);
        stored = load(query);
        if (!stored)
            stored = ask_and_store(query, ask, context);
        if (lock >= 0)
            close(lock);
    }
    if (stored && *stored == '?')
        command_note_unknown(query->cmd, text_trim(strchrnul(stored, ' ')));
    return stored && *stored == '=' ? stored + 1 : NULL;
}
