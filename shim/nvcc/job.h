/* One call of nvcc, and how it runs its steps. Each step goes through the wrapper, like a call that the build
 * had made itself. */
#ifndef HIPSHIM_NVCC_JOB_H
#define HIPSHIM_NVCC_JOB_H

#include "base/process.h"
#include "command/command.h"
#include "nvcc/options.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

struct nvcc_job {
    const char *top; /* of the toolkit */
    struct nvcc_options options;
    const struct command *clang;              /* with no arguments; it has the settings and the environment */
    const struct command *flags, *link_flags; /* see nvcc_translate() */
    struct strings rocm_flags;                /* with which clang finds ROCm */
    const char *temp_dir;
    int temp_files;
};

/* ARGV starts with clang's path. */
struct command *job_clang_command(const struct nvcc_job *job, const struct strings *argv);

/* The host's compiler for C or for C++, as -ccbin chooses it. */
const char *job_host_compiler(const struct nvcc_job *job, bool for_cxx);

/* -o's file, or else NAME in the output folder. */
const char *job_output(const struct nvcc_job *job, const char *name);

/* A new path that ends in NAME. Its file is removed when nvcc ends. */
const char *job_temp_file(struct nvcc_job *job, const char *name);

/* The command that runs the step ARGV. */
struct strings through_wrapper(const struct strings *argv);

/* Ends nvcc as TOOL has ended, which has failed. */
void job_end_like(const struct nvcc_job *job, const char *tool, const struct process_result *result)
    __attribute__((noreturn));

/* Prints the step if that is asked for, and runs it. If it fails, nvcc ends in the same way. */
void job_run(struct nvcc_job *job, const struct strings *argv);

/* The same for the step that nothing follows. */
void job_finish_with(struct nvcc_job *job, const struct strings *argv) __attribute__((noreturn));

#endif
