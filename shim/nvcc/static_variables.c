#include "nvcc/static_variables.h"

#include "command/openmp.h"
#include "nvcc/compile.h"
#include "objects/host_bundles.h"
#include "objects/object.h"

bool may_lose_static_variables(const struct nvcc_job *job, const char *source)
{
    return job->options.is_rdc && job->options.stage >= NVCC_OBJECT && !job->options.is_dry_run &&
           nvcc_language_of(&job->options, source) == LANGUAGE_HIP;
}

static void find_old_name(const struct bundle *bundle, void *is_found)
{
    for (size_t i = 0; i < bundle->count; i++) {
        struct object code = object_read(bundle->entries[i].content);
        for_each_string (name, code.defined) {
            const char *suffix = strstr(name, ".static.");
            if (suffix && strings_has(&code.undefined, format("%.*s", (int)(suffix - name), name)))
                *(bool *)is_found = true;
        }
    }
}

void compile_keeping_static_variables(struct nvcc_job *job, const struct strings *compile, const char *object)
{
    job_run(job, compile);
    bool has_old_name = false;
    host_bundles_visit(bytes_map(object), find_old_name, &has_old_name);
    if (!has_old_name)
        return;
    /* With OpenMP on, clang emits nothing until it has read the whole file. The source is not told of it. */
    struct strings again = strings_of(compile->items);
    strings_append(&again, WORDS("-w", "-Xarch_device",
                                 command_has_openmp(job->flags) ? "-Wp,-fopenmp" : "-Wp,-fopenmp,-U_OPENMP"));
    job_run(job, &again);
}
