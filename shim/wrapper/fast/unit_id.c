#include "wrapper/fast/unit_id.h"

#include "base/digest.h"
#include "base/environment.h"
#include "base/files.h"
#include "command/edit.h"
#include "engine/log.h"
#include "inspect/sources/front_end.h"
#include "store/cache.h"
#include "store/facts.h"
#include "wrapper/fast/cc1.h"
#include "wrapper/runner.h"

#include <unistd.h>

#define ID_OPTION "-cuid="

enum {
    POLL_MS = 4,
    LARGEST_JOB_LOG = 64 << 20,
};

/* The -cuid of the first job in the driver's log that has one, once its line is complete. */
static const char *logged_id(const char *job_log)
{
    struct buffer text = {0};
    const char *option =
        read_file(job_log, LARGEST_JOB_LOG, &text) && text.size ? strstr(text.data, " \"" ID_OPTION) : NULL;
    return option && strchr(option, '\n') ? text_between(option, "\"", "\"") : NULL;
}

/* No option can make the driver list its jobs and stay out of the hash, but a variable has it log each job
 * before that runs. So the command itself is started, and ended as soon as it has logged a pass. */
static const char *ask_first_id(const struct strings *command, const struct strings *env,
                                const char *temp_dir)
{
    const char *job_log = path_join(temp_dir, "first-job");
    struct strings logging = strings_of(env->items);
    env_set(&logging, "CC_PRINT_OPTIONS", "1");
    env_set(&logging, "CC_PRINT_OPTIONS_FILE", job_log);
    env_set(&logging, "HIPSHIM_LOG", "off");
    unlink(job_log);
    runner_start(CHILD_QUERY, command, &logging, 0);
    while (!logged_id(job_log) && !runner_wait(POLL_MS))
        continue;
    runner_end_all();
    return logged_id(job_log);
}

/* Where WORD is in COMMAND, or 0 unless it is there just once. */
static size_t only_place_of(const struct strings *command, const char *word)
{
    size_t place = 0, count = 0;
    for (size_t i = 1; i < command->count; i++)
        if (equal(command->items[i], word)) {
            place = i;
            count++;
        }
    return count == 1 ? place : 0;
}

/* Other inputs are not in the hash, so SOURCE keeps its id when it changes places with FIRST. hipcc adds
 * options by a file's suffix, which must therefore be the same. */
static const char *ask_id(const char *source, const char *first, const struct strings *command,
                          const struct strings *env, const char *temp_dir)
{
    struct strings swapped = strings_of(command->items);
    if (!equal(source, first)) {
        size_t from = only_place_of(command, source), to = only_place_of(command, first);
        if (!from || !to || !equal(strrchr(source, '.'), strrchr(first, '.')))
            return NULL;
        swapped.items[from] = first;
        swapped.items[to] = source;
    }
    return ask_first_id(&swapped, env, temp_dir);
}

/* Both ids are hashes of nearly the same text, so the LISTED one decides the other. */
static const char *known_id(const char *listed, const char *source, const char *first,
                            const struct strings *command, const struct strings *env, const char *temp_dir)
{
    struct fact fact = fact_named(env, "unit-id");
    fact_key(&fact, listed);
    const char *real = fact_load(&fact);
    if (real)
        return real;
    real = ask_id(source, first, command, env, temp_dir);
    if (real) {
        fact_store(&fact, real);
        cache_note_growth(strlen(real));
    }
    return real;
}

bool unit_ids_restore(struct driver_job *jobs, const struct strings *command, const struct strings *env,
                      const char *temp_dir)
{
    const char *first = NULL, *listed = NULL, *real = NULL;
    for (struct driver_job *job = jobs; job; job = job->next)
        for (size_t i = 0; i < job->argv.count; i++) {
            if (!after_prefix(job->argv.items[i], ID_OPTION))
                continue;
            if (!equal(job->argv.items[i], listed)) {
                listed = job->argv.items[i];
                first = first ? first : cc1_source(&job->argv);
                real = known_id(listed, cc1_source(&job->argv), first, command, env, temp_dir);
            }
            if (!real)
                return false;
            job->argv.items[i] = real;
        }
    return true;
}

const char *unit_id_for_launcher(const struct plan *plan)
{
    const struct command *cmd = plan->cmd;
    size_t source = command_find_source(cmd, 0);
    if (!plan->launcher.count || source == cmd->count || command_find_source(cmd, source + 1) < cmd->count)
        return NULL;
    struct buffer text = {0};
    buffer_add_text(&text, absolute_path("."));
    for (size_t i = 0; i < cmd->count; i++) {
        const char *word = cmd->args[i].text;
        if (matches_any(word, ID_OPTION "* -fuse-cuid=*"))
            return NULL;
        if (!matches_any(word, "--offload-arch=* --amdgpu-target=* --cuda-gpu-arch=*"))
            buffer_printf(&text, "\n%s", word);
    }
    return format(ID_OPTION "%s", digest(text.data, text.size));
}

void unit_id_log(const struct plan *plan, const char *option)
{
    const struct command *cmd = plan->cmd;
    struct strings argv = command_argv(cmd);
    struct plan noted = {
        .cmd = command_read(cmd->tool, cmd->name, cmd->real, argv.items, &cmd->env, cmd->settings),
        .makes_changes = true,
        .launcher = plan->launcher};
    noted.cmd->rule = "hipshim";
    command_because(noted.cmd,
                    "clang's own id depends on the archs, so a new arch would change every pass that "
                    "fast mode gives to the launcher.");
    command_add(noted.cmd, "%s", option);
    log_plan(&noted);
}
