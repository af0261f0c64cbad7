#include "nvcc/mention.h"

#include "inspect/sources/source_scan.h"
#include "nvcc/compile.h"
#include "nvcc/flags.h"

bool nvcc_source_may_mention(const struct nvcc_job *job, const char *source, const char *text)
{
    if (nvcc_language_of(&job->options, source) != LANGUAGE_HIP)
        return false;
    struct strings argv = strings_of(WORDS(job->clang->real, "-c", "-x", "hip", source));
    strings_append(&argv, nvcc_flags_for(job->flags, FOR_CUDA_SOURCE).items);
    /* A build may name the toolkit's folder itself, so its headers are left out by name. */
    struct source_search search = {.text = text, .unread = "hipshim/*"};
    return command_search_sources(job_clang_command(job, &argv), &search) != REACH_NO;
}
