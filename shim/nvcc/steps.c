#include "nvcc/steps.h"

#include "base/files.h"
#include "nvcc/assembly_check.h"
#include "nvcc/compile.h"
#include "nvcc/device_headers.h"
#include "nvcc/device_link.h"
#include "nvcc/flags.h"
#include "nvcc/static_variables.h"
#include "nvcc/warp_check.h"
#include "objects/bytes.h"
#include "store/overlay_layout.h"
#include "store/toolkit_layout.h"

#include <stdlib.h>

static const char *suffix_of_stage(const struct nvcc_job *job)
{
    if (job->options.stage == NVCC_ASSEMBLY)
        return command_has(job->flags, OPT_EMIT_LLVM) ? ".ll" : ".s";
    return job->options.stage == NVCC_CODE_OBJECT ? job->options.suffix : ".o";
}

static struct strings command_for_source(const struct nvcc_job *job, const char *source)
{
    const struct nvcc_options *options = &job->options;
    const char *name = name_with_suffix(source, suffix_of_stage(job)), *output = job_output(job, name);
    if (options->stage > NVCC_SYNTAX)
        return nvcc_compile_command(job, source, output, output);
    /* Here -o names the text, and the dependencies are still the object's. */
    const char *object = options->output_dir ? path_join(options->output_dir, name) : name;
    return nvcc_compile_command(job, source, options->stage == NVCC_SYNTAX ? NULL : options->output, object);
}

__attribute__((noreturn)) static void compile_each(struct nvcc_job *job)
{
    struct strings sources = {0};
    for_each_string (input, job->options.inputs) {
        enum language language = nvcc_language_of(&job->options, input);
        if (language && (language == LANGUAGE_HIP || job->options.stage != NVCC_CODE_OBJECT))
            strings_add(&sources, input);
    }
    if (sources.count > 1 && job->options.output)
        nvcc_fatal("A single input file is required for a non-link phase when an outputfile is specified");
    for (size_t i = 0; i < sources.count; i++) {
        struct strings argv = command_for_source(job, sources.items[i]);
        check_inline_assembly(job, &argv, sources.items[i]);
        check_warps(job, &argv, sources.items[i]);
        add_device_headers(job, &argv, sources.items[i]);
        if (may_lose_static_variables(job, sources.items[i]))
            compile_keeping_static_variables(job, &argv,
                                             job_output(job, name_with_suffix(sources.items[i], ".o")));
        else if (i + 1 == sources.count)
            job_finish_with(job, &argv);
        else
            job_run(job, &argv);
    }
    exit(EXIT_SUCCESS);
}

/* The inputs, with an object in the place of each source. */
static struct strings compile_all(struct nvcc_job *job, const char *product)
{
    struct strings files = {0};
    for_each_string (input, job->options.inputs)
        nvcc_language_of(&job->options, input); /* a mistake shows before any work is done */
    for_each_string (input, job->options.inputs) {
        if (!nvcc_language_of(&job->options, input)) {
            const char *twin = toolkit_twin(job->top, input);
            strings_add(&files, twin ? twin : input);
            continue;
        }
        const char *object = job_temp_file(job, name_with_suffix(input, ".o"));
        struct strings argv = nvcc_compile_command(job, input, object, product);
        check_inline_assembly(job, &argv, input);
        check_warps(job, &argv, input);
        add_device_headers(job, &argv, input);
        if (may_lose_static_variables(job, input))
            compile_keeping_static_variables(job, &argv, object);
        else
            job_run(job, &argv);
        strings_add(&files, object);
    }
    return files;
}

static void add_device_link(struct nvcc_job *job, struct strings *files, const char *product)
{
    const char *object = job_temp_file(job, name_with_suffix(product, "_dlink.o"));
    struct strings argv = nvcc_device_link_command(job, files, object);
    job_run(job, &argv);
    strings_add(files, object);
}

static void add_runtime(const struct nvcc_job *job, struct strings *argv)
{
    const char *libraries = path_join(job->top, TOOLKIT_LIBRARIES), *real = overlay_counterpart(libraries);
    strings_add(argv, format("-L%s", libraries));
    if (job->options.is_partial_link)
        return;
    if (!equal(job->options.runtime, "none"))
        strings_append(argv, WORDS("-lcudadevrt",
                                   equal(job->options.runtime, "shared") ? "-lcudart" : "-lcudart_static",
                                   "-lrt", "-lpthread", "-ldl"));
    /* What nvcc links runs without a search path, since its runtime is static. */
    if (is_dir(real) && !after_prefix(real, "/usr/lib"))
        strings_append(argv, WORDS("-Xlinker", "-rpath", "-Xlinker", real));
}

static bool has_own_group(const struct strings *argv)
{
    for_each_string (word, *argv)
        if (strstr(word, "-start-group"))
            return true;
    return false;
}

/* As with nvcc, libraries follow all objects, and their order among themselves does not matter. */
static struct strings link_command(const struct nvcc_job *job, const struct strings *files,
                                   const char *output)
{
    struct strings argv = strings_of(WORDS(job_host_compiler(job, true)));
    strings_append(&argv, nvcc_flags_for(job->flags, FOR_HOST_LINK).items);
    strings_append(&argv, job->options.is_partial_link ? WORDS("-r", "-nostdlib") : NULL);
    struct strings inputs = strings_of(files->items);
    strings_append(&inputs, nvcc_flags_for(job->link_flags, FOR_HOST_LINK).items);
    add_runtime(job, &inputs);
    bool adds_group = !has_own_group(&argv) && !has_own_group(&inputs); /* lld refuses a nested one */
    strings_append(&argv, adds_group ? WORDS("-Wl,--start-group") : NULL);
    strings_append(&argv, inputs.items);
    strings_append(&argv, adds_group ? WORDS("-Wl,--end-group") : NULL);
    strings_append(&argv, WORDS("-o", output));
    return argv;
}

static struct strings archive_command(struct nvcc_job *job)
{
    const char *output = job_output(job, "a.a");
    struct strings files = compile_all(job, output);
    if (job->options.links_device_code)
        add_device_link(job, &files, output);
    struct strings argv =
        strings_of(WORDS(job->options.archiver ? job->options.archiver : "ar", "cr", output));
    strings_append(&argv, files.items);
    return argv;
}

static struct strings device_link_command(struct nvcc_job *job)
{
    const char *output = job_output(job, "a_dlink.o");
    struct strings files = compile_all(job, output);
    return nvcc_device_link_command(job, &files, output);
}

static struct strings run_command(const struct nvcc_job *job, const char *program)
{
    struct strings argv = strings_of(WORDS(strchr(program, '/') ? program : format("./%s", program)));
    strings_append(&argv, job->options.run_arguments.items);
    return argv;
}

/* The link, or for --run the program that it has made or is given. */
static struct strings link_or_run_command(struct nvcc_job *job)
{
    const struct strings *inputs = &job->options.inputs;
    if (job->options.runs && inputs->count == 1 && ends_with(inputs->items[0], ".exe"))
        return run_command(job, inputs->items[0]);
    const char *output = job_output(job, "a.out");
    struct strings files = compile_all(job, output);
    if (!job->options.skips_device_link && nvcc_needs_device_link(job, &files))
        add_device_link(job, &files, output);
    struct strings argv = link_command(job, &files, output);
    if (!job->options.runs)
        return argv;
    job_run(job, &argv);
    return run_command(job, output);
}

void nvcc_run_steps(struct nvcc_job *job)
{
    enum nvcc_stage stage = job->options.stage;
    if (!job->options.inputs.count && (stage < NVCC_DEVICE_LINK || !job->options.link_flags.count))
        nvcc_fatal("No input files specified; use option --help for more information");
    if (stage <= NVCC_OBJECT)
        compile_each(job);
    struct strings last = stage == NVCC_ARCHIVE       ? archive_command(job)
                          : stage == NVCC_DEVICE_LINK ? device_link_command(job)
                                                      : link_or_run_command(job);
    job_finish_with(job, &last);
}
