#include "wrapper/fast/fast.h"

#include "base/digest.h"
#include "base/environment.h"
#include "base/files.h"
#include "config/settings.h"
#include "inspect/probes.h"
#include "toolchain/toolchain.h"
#include "wrapper/fast/cc1.h"
#include "wrapper/fast/driver_jobs.h"
#include "wrapper/fast/schedule.h"
#include "wrapper/rerun.h"
#include "wrapper/runner.h"

#include <elf.h>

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

/* clang's own id is a hash of all the arguments, so a new arch would change every pass. */
static void use_ids_without_archs(const struct plan *plan)
{
    const struct command *cmd = plan->cmd;
    struct buffer command = {0};
    struct strings given = strings_of(cmd->argv_in);
    strings_append(&given, cmd->appended_text.items);
    for_each_string (word, given) {
        if (matches_any(word, "-cuid=* -fuse-cuid=*"))
            return;
        if (!matches_any(word, "--offload-arch=* --amdgpu-target=* --cuda-gpu-arch=*"))
            buffer_printf(&command, "%s\n", word);
    }
    for (const struct driver_job *job = plan->jobs; job; job = job->next) {
        const char *text =
            format("%s\n%s\n%s", absolute_path("."), cc1_source(&job->argv), buffer_text(&command));
        for (size_t i = 0; i < job->argv.count; i++)
            if (after_prefix(job->argv.items[i], "-cuid="))
                job->argv.items[i] = format("-cuid=%s", digest(text, strlen(text)));
    }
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

static const char *plan_jobs(struct plan *plan, const char *temp_dir, struct process_result *messages)
{
    struct strings argv = strings_of(plan->argv.items + plan->launcher.count),
                   env = strings_of(plan->env.items);
    strings_add(&argv, "-###");
    if (command_links_device_code(plan->cmd))
        strings_append(&argv, ARGS("--start-no-unused-arguments", "-fhip-dump-offload-linker-script",
                                   "--end-no-unused-arguments"));
    env_set(&env, "TMPDIR", temp_dir);
    struct process_result listing = runner_run(CHILD_CAPTURED, &argv, &env);
    if (listing.status != 0)
        return "the driver reports an error";
    struct driver_jobs found = driver_jobs_read(listing.err.data, temp_dir);
    if (found.obstacle)
        return found.obstacle;
    if (!restore_driver_files(&found, temp_dir))
        return "the driver's temporary files cannot be written";
    plan->jobs = found.jobs;
    *messages = (struct process_result){.out = listing.out, .err = found.messages};
    if (plan->launcher.count)
        use_ids_without_archs(plan);
    return NULL;
}

/* Returns why the command must be run the ordinary way, or NULL. */
static const char *with_jobs(struct plan *plan, bool runs_them, struct process_result *result)
{
    const char *obstacle = obstacle_in_command(plan);
    if (obstacle)
        return obstacle;
    const char *temp_dir = runner_make_temp_dir(&plan->env, "hipshim");
    if (!temp_dir)
        return "there is no temporary folder";
    obstacle = plan_jobs(plan, temp_dir, result);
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
    return with_jobs(plan, false, &(struct process_result){0});
}

struct process_result fast_run(struct plan *plan)
{
    struct process_result result = {0};
    const char *obstacle = with_jobs(plan, true, &result);
    return obstacle ? (struct process_result){.unknown = obstacle} : result;
}
