#include "nvcc/job.h"

#include "base/files.h"
#include "store/install.h"
#include "wrapper/runner.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

struct command *job_clang_command(const struct nvcc_job *job, const struct strings *argv)
{
    const struct command *clang = job->clang;
    return command_read(TOOL_CLANG, clang->name, clang->real, argv->items + 1, &clang->env, clang->settings);
}

/* With a C compiler's name, nvcc links by the C++ compiler beside it. */
static const char *cxx_beside(const char *compiler)
{
    static const char *const names[][2] = {{"clang", "clang++"}, {"gcc", "g++"}, {"cc", "c++"}};
    const char *name = base_name(compiler);
    for (size_t i = 0; i < COUNT_OF(names) && tool_named(name) != TOOL_OTHER && !strstr(name, "++"); i++) {
        const char *at = strstr(name, names[i][0]);
        if (at)
            return format("%.*s%s%s", (int)(at - compiler), compiler, names[i][1], at + strlen(names[i][0]));
    }
    return compiler;
}

const char *job_host_compiler(const struct nvcc_job *job, bool for_cxx)
{
    const char *chosen = job->options.host_compiler;
    const char *compiler = !chosen ? "gcc" : is_dir(chosen) ? path_join(chosen, "gcc") : chosen;
    return for_cxx ? cxx_beside(compiler) : compiler;
}

const char *job_output(const struct nvcc_job *job, const char *name)
{
    if (job->options.output)
        return job->options.output;
    return job->options.output_dir ? path_join(job->options.output_dir, name) : name;
}

const char *job_temp_file(struct nvcc_job *job, const char *name)
{
    if (!job->temp_dir)
        job->temp_dir = runner_make_temp_dir(&job->clang->env, "hipshim-nvcc");
    if (!job->temp_dir)
        nvcc_fatal("Could not make a temporary folder: %s", strerror(errno));
    return format("%s/%d_%s", job->temp_dir, ++job->temp_files, name);
}

/* False if the step is only to be shown. */
static bool announce(const struct nvcc_job *job, const struct strings *argv)
{
    struct strings words = {0};
    for_each_string (word, *argv)
        strings_add(&words, shell_quote(word));
    if (job->options.is_verbose || job->options.is_dry_run)
        fprintf(stderr, "#$ %s\n", strings_join(&words, " "));
    return !job->options.is_dry_run;
}

struct strings through_wrapper(const struct strings *argv)
{
    struct strings command = {0};
    if (tool_named(base_name(argv->items[0])) & TOOL_COMPILERS)
        command = strings_of(WORDS(installed_path(WRAPPER_PROGRAM), "exec"));
    strings_append(&command, argv->items);
    return command;
}

void job_end_like(const struct nvcc_job *job, const char *tool, const struct process_result *result)
{
    if (job->temp_dir)
        runner_remove_temp_dir(job->temp_dir); /* a death by signal would leave it */
    if (result->unknown && !result->signal)
        nvcc_fatal("%s %s", tool, result->unknown);
    runner_exit_like(result);
}

void job_run(struct nvcc_job *job, const struct strings *argv)
{
    if (!announce(job, argv))
        return;
    struct strings command = through_wrapper(argv);
    struct process_result result = runner_run(CHILD_DIRECT, &command, &job->clang->env);
    if (result.status != 0 || result.unknown)
        job_end_like(job, argv->items[0], &result);
}

void job_finish_with(struct nvcc_job *job, const struct strings *argv)
{
    if (job->temp_dir) {
        job_run(job, argv);
    } else if (announce(job, argv)) {
        struct strings command = through_wrapper(argv);
        exec_or_fail(&command, &job->clang->env);
    }
    exit(EXIT_SUCCESS);
}
