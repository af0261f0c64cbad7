/* usage: hipshim-nvcc SCRIPT ARG...   SCRIPT is the file in the toolkit that the build has called. */
#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "command/response_file.h"
#include "config/settings.h"
#include "nvcc/device_link.h"
#include "nvcc/flags.h"
#include "nvcc/reports.h"
#include "nvcc/steps.h"
#include "rules/built_in.h"
#include "store/toolkit_layout.h"
#include "toolchain/calling_cache.h"
#include "wrapper/runner.h"

#include <stdio.h>

int main(int argc, const char **argv)
{
    const char *script = argc > 1 ? real_path(argv[1]) : NULL,
               *top = script ? dir_name(dir_name(script)) : NULL;
    const char *clang = top ? link_target(path_join(top, TOOLKIT_CLANG_LINK)) : NULL;
    if (!clang)
        fail(EXIT_USAGE, "this program is the nvcc of `hipshim run --cuda`, and is not called by this name");
    struct strings env = env_current();
    if (ends_with(script, TOOLKIT_DEVICE_LINKER))
        keep_device_code(argv + 2, &env);

    process_runner = runner_ask;
    struct nvcc_job job = {.top = top, .options = nvcc_read_options(argv + 2, &env)};
    if (job.options.report)
        return fputs(nvcc_report_text(job.options.report), stdout) < 0 || fflush(stdout) != 0;
    job.clang = command_read(TOOL_CLANG, base_name(clang), clang, (const char *[]){NULL}, &env,
                             settings_load(&built_in_rules, &env));
    struct expansion rocm_flags = {0};
    if (!response_file_expand(format("@%s/" TOOLKIT_ROCM_FLAGS, top), &rocm_flags))
        nvcc_fatal("The toolkit in '%s' is damaged; `hipshim run --cuda` makes a new one", top);
    job.rocm_flags = rocm_flags.words;
    struct strings flags = nvcc_ordered_flags(&job.options);
    job.flags = nvcc_translate(job.clang, &flags, top);
    job.link_flags = nvcc_translate(job.clang, &job.options.link_flags, top);
    if (job.options.is_verbose || job.options.is_dry_run)
        fputs(nvcc_profile_text(&job), stderr);
    if (job.options.is_dry_run && calling_cache(&env).kind == SCCACHE)
        return fputs(nvcc_step_for_sccache(&job, argv + 2), stderr) < 0;
    nvcc_run_steps(&job);
}
