#include "nvcc/assembly_check.h"

#include "command/classify.h"
#include "inspect/archs.h"
#include "nvcc/compile.h"
#include "nvcc/mention.h"
#include "wrapper/runner.h"

/* The device pass for the first arch, to a code object. With -S the assembly would not be read. */
static struct strings trial_of(const struct command *cmd, const char *output)
{
    struct strings argv = strings_of(WORDS(cmd->real));
    bool keeps = false;
    for (const struct arg *arg = cmd->args; arg < cmd->args + cmd->count; arg++) {
        if (arg->role != ROLE_VALUE)
            keeps =
                !matches_any(arg->text, "-c -S -o -M* -emit-llvm -fgpu-rdc --offload-arch=* -save-temps*");
        if (keeps)
            strings_add(&argv, arg->text);
    }
    strings_append(&argv, WORDS(format("--offload-arch=%s", command_option_archs(cmd).items[0]),
                                "--cuda-device-only", "-c", "-w", "-o", output));
    return argv;
}

void check_inline_assembly(struct nvcc_job *job, const struct strings *compile, const char *source)
{
    if (job->options.is_dry_run || job->options.stage <= NVCC_SYNTAX ||
        nvcc_language_of(&job->options, source) != LANGUAGE_HIP)
        return;
    const struct command *cmd = job_clang_command(job, compile);
    bool stops_at_ir = command_has(cmd, OPT_RDC) || command_has(cmd, OPT_EMIT_LLVM);
    if (!stops_at_ir || !command_has_device_pass(cmd) || !nvcc_source_may_mention(job, source, "asm"))
        return;
    struct strings trial = trial_of(cmd, job_temp_file(job, "trial.co")), command = through_wrapper(&trial);
    struct process_result result = runner_run(CHILD_CAPTURED, &command, &cmd->env);
    /* Any other error is for the real compile to report, since this one lacks -fgpu-rdc. */
    if (result.status == 0 || !strstr(buffer_text(&result.err), "<inline asm>"))
        return;
    runner_show_output(&result);
    runner_exit_like(&result);
}
