#include "nvcc/device_link.h"

#include "base/files.h"
#include "inspect/links/offload_driver.h"
#include "inspect/links/rdc_objects.h"
#include "nvcc/compile.h"
#include "nvcc/flags.h"
#include "objects/archive.h"
#include "objects/elf_file.h"
#include "store/toolkit_layout.h"
#include "wrapper/runner.h"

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

/* A library may have had a device link of its own, and a link may name it twice. */
static bool is_covered(const struct rdc_object *objects, const struct host_input *input)
{
    bool is_earlier = true;
    for (const struct rdc_object *other = objects; other; other = other->next) {
        struct bytes content = other->input->content;
        is_earlier &= other->input != input;
        if (other->is_linked && equal(other->input->path, input->path))
            return true;
        if (is_earlier && content.size == input->content.size &&
            memcmp(content.data, input->content.data, content.size) == 0)
            return true;
    }
    return false;
}

static struct rdc_object *unlinked_objects(const struct command *link)
{
    struct rdc_object *all = rdc_objects(link), *unlinked = NULL;
    for (const struct rdc_object *object = all; object; object = object->next) {
        if (object->is_openmp || is_covered(all, object->input))
            continue;
        struct rdc_object *copy = alloc(sizeof *copy);
        *copy = *object;
        DL_APPEND(unlinked, copy);
    }
    return unlinked;
}

static bool all_serve(struct command *link, const struct rdc_object *objects, const char *id)
{
    for (const struct rdc_object *object = objects; object; object = object->next)
        if (!rdc_object_serves(link, object, id))
            return false;
    return true;
}

/* clang would link an arch that some objects lack without a word, and without their kernels. */
static void add_archs(struct command *link, const struct rdc_object *objects, struct strings *argv)
{
    for (const struct rdc_object *object = objects; object; object = object->next)
        for_each_string (id, object->targets) {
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

/* Whether clang looks into an archive depends on its release, on the file's name and on the other inputs. */
static const char *file_of(struct nvcc_job *job, const struct host_input *input)
{
    if (!is_archive(bytes_map(input->path)))
        return input->path;
    const char *member = job_temp_file(job, name_with_suffix(input->path, ".o"));
    if (!write_whole_file(member, input->content.data, input->content.size))
        nvcc_fatal("Could not write '%s': %s", member, strerror(errno));
    return member;
}

struct strings nvcc_device_link_command(struct nvcc_job *job, const struct strings *files, const char *output)
{
    struct command *link = link_of(job, files);
    const struct rdc_object *objects = unlinked_objects(link);
    struct strings inputs = {0};
    bool is_for_old_driver = false;
    for (const struct rdc_object *object = objects; object; object = object->next) {
        strings_add(&inputs, file_of(job, object->input));
        is_for_old_driver |= !object->is_for_new_driver;
    }
    if (!inputs.count)
        return strings_of(WORDS(job_host_compiler(job, false), "-c", "-x", "c", "/dev/null", "-o", output));

    struct strings argv =
        strings_of(WORDS(job->clang->real, "-fgpu-rdc", "--hip-link", "-O3", "-shared", "-nostdlib",
                         format("--ld-path=%s/" TOOLKIT_DEVICE_LINKER, job->top)));
    if (is_for_old_driver && command_uses_new_driver(link))
        strings_add(&argv, "--no-offload-new-driver");
    strings_append(&argv, job->rocm_flags.items);
    strings_append(&argv, nvcc_flags_for(job->flags, FOR_DEVICE_LINK).items);
    add_archs(link, objects, &argv);
    strings_append(&argv, inputs.items);
    strings_append(&argv, WORDS("-o", output));
    return argv;
}

static bool is_object_with(const char *path, const char *section)
{
    struct elf_file file;
    if (!elf_file_open(&file, bytes_map(path)))
        return false;
    bool found = file.header.e_type == ET_REL && elf_file_find(&file, section);
    elf_file_close(&file);
    return found;
}

void keep_device_code(const char *const *argv, const struct strings *env)
{
    const char *output = NULL, *object = NULL;
    bool has_new_drivers_code = false;
    for (; *argv; argv++)
        if (equal(*argv, "-o") && argv[1])
            output = *++argv;
        else if (is_object_with(*argv, ".hip_fatbin"))
            object = *argv;
        else
            has_new_drivers_code |= is_object_with(*argv, ".llvm.offloading");
    if (!output || (!object && has_new_drivers_code))
        nvcc_fatal("clang's device link gave no object");
    /* The old driver embeds nothing if no object refers to device code. */
    if (!object) {
        struct strings empty = strings_of(WORDS("as", "--noexecstack", "/dev/null", "-o", output));
        exec_or_fail(&empty, env);
    }
    /* Older clangs leave out the note without which a program gets an executable stack. */
    struct strings copy = strings_of(is_object_with(object, ".note.GNU-stack")
                                         ? WORDS("cp", "--", object, output)
                                         : WORDS("ld", "-r", "-z", "noexecstack", object, "-o", output));
    exec_or_fail(&copy, env);
}
