/* The parts of the toolchain that a build under the shim gets, and their versions. */
#include "base/files.h"
#include "base/process.h"
#include "inspect/sources/includes.h"
#include "objects/object.h"
#include "store/layouts.h"
#include "tool/doctor/checkup.h"
#include "toolchain/toolchain.h"

#define ROCPRIM_VERSION_HEADER "rocprim/rocprim_version.hpp"
#define DIGITS "0123456789"

static struct component *add_component(struct checkup *checkup, const char *id, const char *name)
{
    struct component *component = alloc(sizeof *component);
    *component = (struct component){.id = id, .name = name};
    DL_APPEND(checkup->components, component);
    return component;
}

static const char *content_of(const char *path)
{
    struct buffer content = {0};
    return path && read_file(path, 1 << 20, &content) ? content.data : "";
}

static const char *output_of(const struct command *cmd, const char *const *argv)
{
    struct strings words = strings_of(argv), env = probe_environment(cmd);
    return process_run(&words, &env, PROBE_SECONDS).out.data;
}

static void describe_root(struct component *root, const struct checkup *checkup, struct command *cmd)
{
    (void)cmd;
    root->path = checkup->rocm.root;
    const char *version = text_trim(content_of(root->path ? path_join(root->path, ".info/version") : NULL));
    root->version = *version ? version : NULL;
}

static void describe_hipcc(struct component *hipcc, const struct checkup *checkup, struct command *cmd)
{
    hipcc->path = checkup->rocm.hipcc;
    /* Given no arch, it goes looking for GPUs. */
    if (hipcc->path)
        hipcc->version = text_between(output_of(cmd, ARGS(hipcc->path, "--version", "--offload-arch=gfx900")),
                                      "HIP version: ", " \n");
}

static void describe_clang(struct component *clang, const struct checkup *checkup, struct command *cmd)
{
    (void)checkup;
    const struct toolchain *toolchain = toolchain_of(cmd);
    clang->path = is_program(toolchain->clang) ? toolchain->clang : NULL;
    clang->version = toolchain->clang_version;
}

static void describe_lld(struct component *lld, const struct checkup *checkup, struct command *cmd)
{
    (void)checkup;
    lld->path = is_program(toolchain_of(cmd)->lld) ? toolchain_of(cmd)->lld : NULL;
    if (lld->path)
        lld->version =
            text_between(output_of(cmd, ARGS(lld->path, "-flavor", "gnu", "--version")), "LLD ", " \n");
}

/* They state no version of their own. What counts is the LLVM that wrote them, and the ABIs that they have.
 */
static void describe_device_libs(struct component *libs, const struct checkup *checkup, struct command *cmd)
{
    (void)checkup;
    libs->path = toolchain_of(cmd)->device_libs;
    if (!libs->path)
        return;
    const char *producer = object_read(bytes_map(path_join(libs->path, "ocml.bc"))).producer;
    if (producer)
        libs->version = format("LLVM %s", producer + strcspn(producer, DIGITS));
    struct strings abis = {0};
    for_each_string (name, dir_list(libs->path))
        if (after_prefix(name, "oclc_abi_version_"))
            strings_add(&abis, text_between(name, "oclc_abi_version_", "."));
    if (abis.count)
        libs->note = format("ABI %s", strings_join(&abis, ", "));
}

static void describe_rocprim(struct component *rocprim, const struct checkup *checkup, struct command *cmd)
{
    (void)checkup;
    const char *header = command_find_header(cmd, ROCPRIM_VERSION_HEADER);
    header = header ? header : command_find_header(cmd, "hipccl/" ROCPRIM_VERSION_HEADER);
    const char *text = content_of(header);
    rocprim->path = header ? dir_name(header) : NULL;
    struct strings numbers = {0};
    for_each_string (part, text_split("MAJOR MINOR PATCH", " ")) {
        const char *number = text_between(text, format("#define ROCPRIM_VERSION_%s ", part), "\r\n");
        if (number)
            strings_add(&numbers, text_trim(number));
    }
    rocprim->version = numbers.count ? strings_join(&numbers, ".") : NULL;
}

/* hiprtcVersion() says 9.0 on every release, so the file's name has to do. Up to 5.2 the runtime holds it. */
static void describe_hiprtc(struct component *hiprtc, const struct checkup *checkup, struct command *cmd)
{
    (void)cmd;
    for_each_string (name, text_split("libhiprtc.so* libamdhip64.so*", " "))
        if (checkup->rocm.root)
            for_each_string (path, layout_files(checkup->rocm.root, PART_HOST_LIBRARIES, name))
                hiprtc->path = hiprtc->path ? hiprtc->path : real_path(path);
    const char *suffix = hiprtc->path ? strstr(base_name(hiprtc->path), ".so.") : NULL;
    hiprtc->version = suffix ? suffix + strlen(".so.") : NULL;
}

void find_components(struct checkup *checkup)
{
    static const struct {
        const char *id, *name;
        void (*describe)(struct component *component, const struct checkup *checkup, struct command *cmd);
    } parts[] = {
        {"rocm", "ROCm root", describe_root},
        {"hipcc", "hipcc", describe_hipcc},
        {"clang", "clang", describe_clang},
        {"lld", "lld", describe_lld},
        {"device_libraries", "device libraries", describe_device_libs},
        {"rocprim", "rocPRIM", describe_rocprim},
        {"hiprtc", "hipRTC", describe_hiprtc},
    };
    /* The rules may lead the compiler to parts that it would not find by itself. */
    struct strings arguments = strings_of(ARGS("--offload-arch=gfx900", "-c", "-x", "hip", "/dev/null"));
    const char *compiler = checkup_compiler(checkup);
    struct command *cmd = compiler ? checkup_rewrite(checkup, checkup->settings, compiler, &arguments) : NULL;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        struct component *component = add_component(checkup, parts[i].id, parts[i].name);
        if (cmd)
            parts[i].describe(component, checkup, cmd);
    }
}
