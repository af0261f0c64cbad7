#include "base/files.h"
#include "config/rule.h"
#include "inspect/sources/includes.h"
#include "store/layouts.h"
#include "toolchain/toolchain.h"

/* What clang assumes where it finds no version file. It then leaves out its own HIP headers. */
#define ASSUMED_VERSION "3.5.0"
#define RUNTIME_LIBRARY "libamdhip64.so"

enum {
    LEVELS_FROM_CLANG_TO_ROOT = 4 /* lib/llvm/bin/clang */
};

static const char *version_header(const char *root)
{
    return path_join(root, "include/" HIP_VERSION_HEADER);
}

static const char *root_above(const char *program)
{
    for (int level = 0; program && level < LEVELS_FROM_CLANG_TO_ROOT; level++) {
        program = dir_name(program);
        if (path_exists(version_header(program)))
            return program;
    }
    return NULL;
}

static const char *version_part(const char *header, const char *name)
{
    return text_between(header, format("#define HIP_VERSION_%s ", name), " \r\n");
}

static void state_version(struct command *cmd, const char *root)
{
    const char *header = header_text(version_header(root));
    if (!header || !equal(toolchain_of(cmd)->hip_version, ASSUMED_VERSION))
        return;
    const char *major = version_part(header, "MAJOR"), *minor = version_part(header, "MINOR"),
               *patch = version_part(header, "PATCH");
    if (major && minor && patch)
        command_add(cmd, "--hip-version=%s.%s.%s", major, minor, patch);
}

/* A clang in ROOT/lib/llvm/bin finds ROOT's version file from there, and looks for the rest in ROOT/lib. */
static bool takes_lib_for_root(const struct toolchain *toolchain)
{
    return toolchain->root && equal(base_name(toolchain->root), "lib") &&
           path_exists(version_header(dir_name(toolchain->root)));
}

static const char *root_of_install(const struct toolchain *toolchain)
{
    if (takes_lib_for_root(toolchain))
        return dir_name(toolchain->root);
    /* A script that stands in for hipcc may not say which clang it runs. */
    const char *root = toolchain->root;
    if (!root && toolchain->clang)
        root = root_above(absolute_path(toolchain->clang));
    return root ? root : root_above(real_path(toolchain->cc1));
}

static void point_at_headers(struct command *cmd)
{
    const char *root = root_of_install(toolchain_of(cmd));
    if (!root)
        return;
    /* Before ROCm 5.2 HIP had a folder of its own. */
    const char *own_folder = path_join(root, "hip");
    if (!command_has(cmd, OPT_ROCM_PATH) && path_exists(version_header(root))) {
        command_add(cmd, "--rocm-path=%s", root);
        state_version(cmd, root);
    } else if (path_exists(version_header(own_folder))) {
        command_add(cmd, "--hip-path=%s", own_folder);
        state_version(cmd, own_folder);
    }
}

static bool library_dirs_hold_runtime(const struct command *cmd)
{
    for_each_option (i, cmd, OPT_LIBRARY_DIR)
        if (path_exists(path_join(command_value(cmd, i), RUNTIME_LIBRARY)))
            return true;
    return false;
}

/* clang offers the linker only lib/, after which that would take the distribution's library or none. */
static const char *overlooked_library(struct command *cmd)
{
    const char *include = toolchain_of(cmd)->hip_include, *root = include ? dir_name(include) : NULL;
    if (!root || same_file(root, "/usr") || path_exists(path_join(root, "lib/" RUNTIME_LIBRARY)))
        return NULL;
    struct strings found = layout_files(root, PART_HOST_LIBRARIES, RUNTIME_LIBRARY);
    return found.count && !library_dirs_hold_runtime(cmd) ? found.items[0] : NULL;
}

static bool library_is_named(const struct command *cmd)
{
    for_each_option (i, cmd, OPT_XLINKER)
        if (after_prefix(base_name(command_value(cmd, i)), RUNTIME_LIBRARY))
            return true;
    return false;
}

static bool lacks_headers(struct command *cmd)
{
    return !command_has(cmd, OPT_NO_GPU_INC) && !command_has(cmd, OPT_HIP_PATH) &&
           toolchain_of(cmd)->lacks_hip;
}

static const char *library_to_add(struct command *cmd)
{
    return cmd->outline.stage == STAGE_LINK && !library_is_named(cmd) ? overlooked_library(cmd) : NULL;
}

static bool could_miss_runtime(struct command *cmd)
{
    return (command_compiles_hip(cmd) || command_links_hip(cmd)) &&
           (lacks_headers(cmd) || library_to_add(cmd));
}

/* From the name of the file behind the link, such as libamdhip64.so.6.4.43484. */
static const char *major_version(const char *library)
{
    const char *file = real_path(library);
    return file ? text_between(format("%s.", base_name(file)), RUNTIME_LIBRARY ".", ".") : NULL;
}

/* The system's library of another major version would link, but its ABI is not that of the headers. */
static bool surely_misses_runtime(struct command *cmd)
{
    /* With its version known, clang goes on, and an -I or the distribution may have the headers. */
    if (lacks_headers(cmd))
        return !takes_lib_for_root(toolchain_of(cmd));
    if (command_has(cmd, OPT_SYSROOT) || command_has_matching(cmd, OPT_XLINKER, "-Wl,-L* -Wl,*,-L*"))
        return false;
    for_each_string (dir, text_split(command_getenv(cmd, "LIBRARY_PATH"), ":"))
        if (path_exists(path_join(dir, RUNTIME_LIBRARY)))
            return false;
    const char *wanted = major_version(library_to_add(cmd));
    for_each_string (library, layout_files("/usr", PART_HOST_LIBRARIES, RUNTIME_LIBRARY)) {
        const char *found = major_version(library);
        if (!wanted || !found || equal(wanted, found))
            return false;
    }
    return true;
}

static void point_at_runtime(struct command *cmd)
{
    if (lacks_headers(cmd))
        point_at_headers(cmd);
    const char *library = library_to_add(cmd);
    if (library)
        command_add(cmd, "-L%s", dir_name(library));
}

RULE(missing_hip_runtime) = {
    .id = "missing-hip-runtime",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = could_miss_runtime,
    .is_certain = surely_misses_runtime,
    .apply = point_at_runtime,
    .symptoms = SYMPTOMS("cannot find HIP runtime; provide its path", HEADER_NOT_FOUND("hip/hip_runtime.h"),
                         MISSING_LIBRARY("amdhip64")),
    /* The distribution's headers can turn a missing one into any other error. */
    .triggers = SYMPTOMS("error: ", MISSING_LIBRARY("*"), UNDEFINED_SYMBOL("")),
    .reason = "HIP is installed with this clang, in a layout that clang does not know.",
    .cure =
        "Names the HIP of the same install with --rocm-path, --hip-path or -L, and its version if need be.",
    .risk = "None known. The HIP of another install is never taken.",
    .link = "https://github.com/ROCm/TheRock/issues/785",
    .diagnosis.only_if = "HIP is installed with this clang, and it is clang or hipcc that fails.",
};
