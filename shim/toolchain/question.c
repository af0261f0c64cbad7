/* A cached answer starts with "=". A question that got none is cached for a minute as "?SECONDS WHY", so
 * that the jobs of a parallel build do not each wait for the same hung tool. */
#include "toolchain/question.h"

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

struct question question_named(const struct command *cmd, const char *name)
{
    int seconds = cmd->settings && cmd->settings->timeout ? cmd->settings->timeout : PROBE_SECONDS;
    return (struct question){.cmd = cmd, .fact = fact_named(&cmd->env, name), .seconds = seconds};
}

struct process_result question_run(struct question *question, const struct strings *argv,
                                   const struct strings *env)
{
    struct strings usual = env ? *env : probe_environment(question->cmd);
    struct process_result result = process_run(argv, &usual, question->seconds);
    if (result.unknown && !question->unknown)
        question->unknown = format("%s %s", argv->items[0], result.unknown);
    return result;
}

struct process_result question_run_once(const struct command *cmd, const struct strings *argv)
{
    struct question question = question_named(cmd, "");
    struct process_result result = question_run(&question, argv, NULL);
    if (question.unknown)
        command_note_unknown(cmd, question.unknown);
    return result;
}

/* A longer time limit than the one that failed is worth another try. */
static const char *load(const struct question *question)
{
    const char *stored = fact_load(&question->fact);
    return stored && *stored == '?' && strtol(stored + 1, NULL, 10) < question->seconds ? NULL : stored;
}

static const char *ask_and_store(struct question *question, question_asker *ask, const void *context)
{
    fact_start_asking(&question->fact);
    const char *answer = ask(question, context);
    if (question->unknown) {
        question->fact.expires_soon = true;
        answer = format("?%d %s", question->seconds, question->unknown);
    } else if (answer) {
        answer = format("=%s", answer);
    }
    if (answer)
        fact_store(&question->fact, answer);
    return answer;
}

const char *question_answer(struct question *question, question_asker *ask, const void *context)
{
    const char *stored = load(question);
    if (!stored) {
        int lock = fact_lock(&question->fact, MOST_RUNS_FOR_ONE_ANSWER * question->seconds + 2);
        stored = load(question);
        if (!stored)
            stored = ask_and_store(question, ask, context);
        if (lock >= 0)
            close(lock);
    }
    if (stored && *stored == '?')
        command_note_unknown(question->cmd, text_trim(strchrnul(stored, ' ')));
    return stored && *stored == '=' ? stored + 1 : NULL;
}
