#include "nvcc/device_link.h"

#include "base/files.h"
#include "inspect/links/offload_driver.h"
#include "inspect/links/rdc_objects.h"
#include "nvcc/flags.h"
#include "objects/elf_file.h"
#include "store/toolkit_layout.h"

#include <errno.h>

static struct command *link_of(const struct nvcc_job *job, const struct strings *files)
{
    struct strings argv = strings_of(WORDS(job->clang->real, "--hip-link"));
    strings_append(&argv, nvcc_flags_for(job->flags, FOR_HOST_LINK).items);
    strings_append(&argv, files->items);
    strings_append(&argv, nvcc_flags_for(job->link_flags, FOR_HOST_LINK).items);
    return job_clang_command(job, &argv);
}

bool nvcc_needs_device_link(const struct nvcc_job *job, const struct strings *files)
{
    const struct command *link = link_of(job, files);
    for (const struct rdc_object *object = rdc_objects(link); object; object = object->next)
        if (object->is_needed)
            return !object->is_for_new_driver || !has_device_link_result(link);
    return false;
}

static bool all_serve(struct command *link, const struct rdc_object *objects, const char *id)
{
    for (const struct rdc_object *object = objects; object; object = object->next)
        if (!object->is_openmp && !rdc_object_serves(link, object, id))
            return false;
    return true;
}

/* clang would link an arch that some objects lack without a word, and without their kernels. */
static void add_archs(struct command *link, const struct rdc_object *objects, struct strings *argv)
{
    for (const struct rdc_object *object = objects; object; object = object->next)
        for_each_string (id, object->is_openmp ? (struct strings){0} : object->targets) {
            const char *flag = format("--offload-arch=%s", id);
            if (strings_has(argv, flag))
                continue;
            if (!all_serve(link, objects, id))
                nvcc_fatal(
                    "'%s' has device code for %s, and other objects do not; build them all for the same GPUs",
                    object->input->path, id);
            strings_add(argv, flag);
        }
}

struct strings nvcc_device_link_command(const struct nvcc_job *job, const struct strings *files,
                                        const char *output)
{
    struct command *link = link_of(job, files);
    const struct rdc_object *objects = rdc_objects(link);
    struct strings inputs = {0};
    bool is_for_old_driver = false;
    for (const struct rdc_object *object = objects; object; object = object->next) {
        if (!object->is_openmp && !strings_has(&inputs, object->input->path))
            strings_add(&inputs, object->input->path);
        is_for_old_driver |= !object->is_for_new_driver;
    }
    if (!inputs.count)
        return strings_of(WORDS(job_host_compiler(job, false), "-c", "-x", "c", "/dev/null", "-o", output));

    struct strings argv =
        strings_of(WORDS(job->clang->real, "-fgpu-rdc", "--hip-link", "-O3", "-shared", "-nostdlib",
                         format("--ld-path=%s/" TOOLKIT_DEVICE_LINKER, job->top)));
    if (is_for_old_driver && command_uses_new_driver(link))
        strings_add(&argv, "--no-offload-new-driver");
    strings_append(&argv, nvcc_flags_for(job->flags, FOR_DEVICE_LINK).items);
    add_archs(link, objects, &argv);
    strings_append(&argv, inputs.items);
    strings_append(&argv, WORDS("-o", output));
    return argv;
}

static bool has_linked_device_code(struct bytes content)
{
    struct elf_file file;
    if (!elf_file_open(&file, content))
        return false;
    bool found = file.header.e_type == ET_REL && elf_file_find(&file, ".hip_fatbin");
    elf_file_close(&file);
    return found;
}

void keep_device_code(const char *const *argv)
{
    const char *output = NULL;
    struct bytes kept = {0};
    for (; *argv; argv++) {
        struct bytes content = bytes_map(*argv);
        if (equal(*argv, "-o") && argv[1])
            output = *++argv;
        else if (has_linked_device_code(content))
            kept = content;
    }
    if (!output || !kept.size)
        nvcc_fatal("clang's device link gave no object");
    if (!write_whole_file(output, kept.data, kept.size))
        nvcc_fatal("Could not write '%s': %s", output, strerror(errno));
}
