#include "nvcc/warp_check.h"

#include "base/environment.h"
#include "base/files.h"
#include "command/classify.h"
#include "command/edit.h"
#include "inspect/archs.h"
#include "inspect/device/meetings.h"
#include "inspect/device/warp_build.h"
#include "inspect/processors.h"
#include "inspect/sources/front_end.h"
#include "inspect/sources/source_scan.h"
#include "inspect/sources/warp_signs.h"
#include "nvcc/compile.h"
#include "wrapper/runner.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct targets {
    struct strings narrow;
    const char *wide; /* one that is not known to have 32 lanes */
};

static struct targets targets_of(const struct command *cmd)
{
    struct targets targets = {0};
    for_each_string (processor, command_processors(cmd))
        if (command_lanes(cmd, processor) == 32)
            strings_add(&targets.narrow, processor);
        else if (!targets.wide)
            targets.wide = processor;
    return targets;
}

static bool file_has_signs(const char *path, const char *text, void *has_64_lanes)
{
    (void)path;
    return has_signs_of_warps(text, *(bool *)has_64_lanes);
}

/* The toolkit's own headers would always have the signs. */
static bool may_need_check(struct command *cmd, bool has_64_lanes)
{
    for_each_option (i, cmd, OPT_DEFINE)
        if (has_signs_of_warps(command_value(cmd, i) + strcspn(command_value(cmd, i), "="), has_64_lanes))
            return true;
    struct source_search search = {
        .test = file_has_signs, .context = &has_64_lanes, .unread = "hipshim/* cub/* " ROCM_LIBRARIES};
    return command_search_sources(cmd, &search) != REACH_NO;
}

/* A source sees no macro of the arch, so one pass serves for all. Its errors are the compile's. */
static const struct ir_module *device_code(struct nvcc_job *job, const struct command *cmd,
                                           const char *processor)
{
    const char *output = job_temp_file(job, "warps.ll");
    struct command *query = command_without_outputs(cmd);
    for (size_t i; (i = command_find_arch_option(query, 0)) < query->count;)
        command_drop_option(query, i);
    struct strings argv = strings_of(WORDS(query->real));
    strings_append(&argv, command_argv(query).items);
    strings_append(&argv, WORDS(format("--offload-arch=%s", processor), "--cuda-device-only",
                                WARP_MARKERS_OPTION, OPTIONS_FOR_IR, "-o", output));
    struct strings command = through_wrapper(&argv);
    struct strings env = strings_of(cmd->env.items);
    env_set(&env, "HIPSHIM_LAUNCHER", NULL); /* it is for the build's own compiles */
    struct process_result result = runner_run(CHILD_CAPTURED, &command, &env);
    if (result.status != 0 || result.unknown) {
        runner_show_output(&result);
        job_end_like(job, cmd->real, &result);
    }
    static const struct preprocessed unread;
    struct buffer text = {0};
    const struct ir_module *module =
        read_file(output, SIZE_MAX, &text) && text.data ? ir_parse(text.data, &unread) : NULL;
    if (!module)
        nvcc_fatal("%s gave no IR in which to check the warps", cmd->real);
    return module;
}

static void refuse(struct ir_finding finding, const char *gpu, const char *advice)
{
    if (!finding.what)
        return;
    fprintf(stderr, "%s:%zu: error: warps of 32 lanes cannot be exact on %s: this line %s%s\n",
            finding.place.path, finding.place.line, gpu, finding.what, advice);
    exit(EXIT_FAILURE);
}

void check_warps(struct nvcc_job *job, struct strings *compile, const char *source)
{
    if (job->options.is_dry_run || job->options.stage <= NVCC_SYNTAX ||
        nvcc_language_of(&job->options, source) != LANGUAGE_HIP)
        return;
    struct command *cmd = job_clang_command(job, compile);
    struct targets targets = targets_of(cmd);
    if (!command_has_device_pass(cmd) || !(targets.wide || targets.narrow.count) ||
        !may_need_check(cmd, targets.wide))
        return;
    const struct ir_module *module =
        device_code(job, cmd, targets.wide ? targets.wide : targets.narrow.items[0]);
    struct meetings meetings = {0};
    add_meetings(&meetings, module, command_has_flag(cmd, OPT_RDC, OPT_NO_RDC));
    refuse(undecided_meeting(&meetings), "an AMD GPU", "");
    refuse(fault_in_wavefront(module, 32), "an AMD GPU", "");
    if (targets.wide)
        refuse(fault_in_wavefront(module, 64), format("%s, whose wavefront has 64 lanes", targets.wide),
               targets.narrow.count
                   ? format("; the file builds for %s alone", strings_join(&targets.narrow, ","))
                   : "; the file builds for archs with 32 lanes");
    strings_add(compile, option_for_checks(&meetings));
}
