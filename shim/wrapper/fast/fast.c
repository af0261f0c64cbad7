#include "wrapper/fast/fast.h"

#include "base/environment.h"
#include "base/files.h"
#include "config/settings.h"
#include "inspect/probes.h"
#include "store/cache_trim.h"
#include "toolchain/toolchain.h"
#include "wrapper/fast/driver_jobs.h"
#include "wrapper/fast/schedule.h"
#include "wrapper/fast/unit_id.h"
#include "wrapper/fast/whole_command.h"
#include "wrapper/rerun.h"
#include "wrapper/runner.h"

#include <elf.h>
#include <stdlib.h>

/* The driver acts on these itself, so they are not in its jobs or they change how the jobs are run. */
#define DRIVER_FLAGS                                                                                         \
    "- -### -v --verbose -save-temps* --save-temps* -MJ* -gen-cdb* -gen-reproducer* -fproc-stat-report* "    \
    "-time --offload-jobs* -parallel-jobs* -working-directory* -ccc-* -fdriver-only"
#define DRIVER_VARIABLES                                                                                     \
    "HIPCC_VERBOSE HIP_CLANG_LAUNCHER CCC_OVERRIDE_OPTIONS CC_PRINT_OPTIONS CC_PRINT_PROC_STAT"

enum {
    LARGEST_SCRIPT = 1 << 20
};

bool fast_applies(const struct plan *plan)
{
    const struct command *cmd = plan->cmd;
    enum mode mode = cmd->settings->mode;
    bool builds_device_code =
        command_emits_device_code(cmd) || (command_compiles_hip(cmd) && command_has(cmd, OPT_COMPILE));
    return cmd->settings->is_fast && (mode == MODE_FIX || mode == MODE_STRICT) && !cmd->opaque &&
           builds_device_code;
}

/* A script may do anything around the compiler, and running clang's jobs would leave that out. */
static bool is_unknown_script(const char *path)
{
    struct buffer text = {0};
    return read_file(path, LARGEST_SCRIPT, &text) && !after_prefix(text.data, ELFMAG) &&
           !strstr(text.data, "hipcc.pl") && !strstr(text.data, "hipvars") &&
           !strstr(text.data, "rocm_sdk_core");
}

static const char *obstacle_in_command(const struct plan *plan)
{
    struct command *cmd = plan->cmd;
    for (size_t i = 0; i < cmd->count; i++)
        if (cmd->args[i].role != ROLE_VALUE && matches_any(cmd->args[i].text, DRIVER_FLAGS))
            return format("fast mode does not handle %s", cmd->args[i].text);
    for_each_string (name, text_split(DRIVER_VARIABLES, " "))
        if (env_get(&plan->env, name))
            return format("%s is set", name);
    if (command_has(cmd, OPT_END_OF_OPTIONS) || !rerun_is_possible(cmd))
        return "the command cannot be run a second time with more options";
    if (plan->launcher.count && !matches_any(base_name(plan->launcher.items[0]), "ccache distcc"))
        return format("%s cannot be given single passes", plan->launcher.items[0]);
    if (command_is_configure_probe(cmd))
        return "the command is a configure test";
    if (is_unknown_script(plan->argv.items[plan->launcher.count]) ||
        (cmd->tool == TOOL_HIPCC &&
         (!toolchain_of(cmd)->clang || is_unknown_script(toolchain_of(cmd)->clang))))
        return "the compiler is a wrapper script, or is not clang";
    return NULL;
}

/* The driver writes the assembly that embeds linked device code itself, and removes it after a dry run. */
static bool restore_driver_files(const struct driver_jobs *found, const char *temp_dir)
{
    const struct buffer *script = &found->linker_script;
    for (const struct driver_job *job = found->jobs; job; job = job->next)
        for_each_string (file, job_temp_files(&job->argv, temp_dir))
            if (!make_dirs(dir_name(file), 0700) ||
                (ends_with(file, ".mcin") &&
                 (!script->size || !write_whole_file(file, script->data, script->size))))
                return false;
    return true;
}

static struct driver_jobs list_jobs(const struct plan *plan, const struct strings *command,
                                    const struct strings *env, struct process_result *messages)
{
    struct strings argv = strings_of(command->items);
    strings_add(&argv, "-###");
    if (command_links_device_code(plan->cmd))
        strings_append(&argv, ARGS("--start-no-unused-arguments", "-fhip-dump-offload-linker-script",
                                   "--end-no-unused-arguments"));
    struct process_result listing = runner_run(CHILD_CAPTURED, &argv, env);
    if (listing.status != 0)
        return (struct driver_jobs){.obstacle = "the driver reports an error"};
    struct driver_jobs found = driver_jobs_read(listing.err.data, env_get(env, "TMPDIR"));
    *messages = (struct process_result){.out = listing.out, .err = found.messages};
    return found;
}

static bool gives_unit_id(const struct command *cmd)
{
    for (size_t i = 0; i < cmd->count; i++)
        if (cmd->args[i].role == ROLE_OPTION && matches_any(cmd->args[i].text, "-cuid=* -fuse-cuid=random"))
            return true;
    return false;
}

static const char *plan_jobs(struct plan *plan, const char *temp_dir, bool runs_them,
                             struct process_result *messages)
{
    struct strings command = strings_of(plan->argv.items + plan->launcher.count),
                   env = strings_of(plan->env.items);
    env_set(&env, "TMPDIR", temp_dir);
    const char *own_id = unit_id_for_launcher(plan);
    if (own_id)
        strings_add(&command, own_id);
    struct driver_jobs found = list_jobs(plan, &command, &env, messages);
    if (found.obstacle)
        return found.obstacle;
    bool has_listed_ids = command_compiles_hip(plan->cmd) && !own_id && !gives_unit_id(plan->cmd);
    /* The driver has written hashes of those ids into that script. */
    if (has_listed_ids && found.linker_script.size)
        return "the command both compiles and links relocatable device code";
    if (!restore_driver_files(&found, temp_dir))
        return "the driver's temporary files cannot be written";
    if (runs_them && has_listed_ids && !unit_ids_restore(found.jobs, &command, &env, temp_dir))
        return "the driver does not tell the id of each source";
    cache_trim_if_grown(&plan->env, plan->cmd->settings->cache_size);
    if (runs_them && own_id)
        unit_id_log(plan, own_id);
    plan->jobs = found.jobs;
    return NULL;
}

/* Returns why the command must be run the ordinary way, or NULL. */
static const char *with_jobs(struct plan *plan, bool runs_them, struct process_result *result)
{
    const char *temp_dir = runner_make_temp_dir(&plan->env, "hipshim");
    if (!temp_dir)
        return "there is no temporary folder";
    const char *obstacle = plan_jobs(plan, temp_dir, runs_them, result);
    if (!obstacle && runs_them && !schedule_run(plan, temp_dir, result))
        obstacle = "a job failed, and the source is not the cause";
    runner_remove_temp_dir(temp_dir);
    /* A shim that hipcc reaches would otherwise try the same again. */
    if (obstacle)
        env_set(&plan->env, "HIPSHIM_FAST", "off");
    return obstacle;
}

const char *fast_explain(struct plan *plan)
{
    const char *obstacle = obstacle_in_command(plan);
    return obstacle ? obstacle : with_jobs(plan, false, &(struct process_result){0});
}

struct process_result fast_run(struct plan *plan)
{
    struct process_result result = {0};
    const char *obstacle = obstacle_in_command(plan);
    struct strings whole = obstacle ? (struct strings){0} : whole_command_environment(plan);
    if (whole.count)
        return runner_run(CHILD_CAPTURED, &plan->argv, &whole);
    if (!obstacle)
        obstacle = with_jobs(plan, true, &result);
    return obstacle ? (struct process_result){.unknown = obstacle} : result;
}

int fast_run_on_miss(const char *const *command, const struct strings *env)
{
    struct plan *plan = whole_command_plan(command, env);
    struct process_result result = {0};
    if (!with_jobs(plan, true, &result))
        return runner_show_output(&result) ? result.status : EXIT_FAILURE;
    struct strings ordinary = strings_of(command);
    exec_or_fail(&ordinary, &plan->env);
}
