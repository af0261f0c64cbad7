#include "base/files.h"
#include "inspect/links/library_path.h"
#include "inspect/missing_files.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/source_scan.h"
#include "rules/port/port.h"
#include "store/layouts.h"
#include "toolchain/rocm.h"
#include "toolchain/toolchain.h"

#define HIP_HEADERS "hip/* " ROCM_LIBRARIES
#define RUNTIME "amdhip64"
#define LIBRARY_NAMES RUNTIME " amd_comgr hsa-runtime64 hip* roc* rccl MIOpen"

static const char *library_in(const char *root, const char *name)
{
    struct strings found = layout_files(root, PART_HOST_LIBRARIES, format("lib%s.so", name));
    return found.count ? found.items[0] : NULL;
}

static bool is_other_file(const char *path, const char *own)
{
    return path_exists(path) && !same_file(path, own);
}

/* PATH may be a folder of headers or of libraries, or the runtime's own file. */
static bool is_of_other_hip(const char *path, const char *root)
{
    const char *runtime =
        after_prefix(base_name(path), "lib" RUNTIME ".") ? path : path_join(path, "lib" RUNTIME ".so");
    return is_other_file(runtime, library_in(root, RUNTIME)) ||
           is_other_file(path_join(path, HIP_VERSION_HEADER), path_join(root, "include/" HIP_VERSION_HEADER));
}

static bool names_other_hip(const struct command *cmd, const char *root)
{
    struct strings texts = {0};
    for (size_t i = 0; i < cmd->count; i++)
        strings_add(&texts, cmd->args[i].role == ROLE_OPTION && command_value(cmd, i) ? command_value(cmd, i)
                                                                                      : cmd->args[i].text);
    for_each_string (name,
                     text_split("LIBRARY_PATH LD_RUN_PATH CPATH CPLUS_INCLUDE_PATH C_INCLUDE_PATH", " "))
        strings_add(&texts, command_getenv(cmd, name) ?: "");
    for_each_string (text, texts)
        for_each_string (path, text_split(text, ",:="))
            if (is_of_other_hip(after_prefix(path, "-L") ?: path, root))
                return true;
    return false;
}

/* NULL if the build may mean another ROCm. One command does not show which the others use. */
static const char *certain_root(const struct command *cmd)
{
    const char *root = rocm_root(&cmd->env);
    bool is_chosen = command_getenv(cmd, "ROCM_PATH") || command_getenv(cmd, "ROCM_HOME");
    return root && (is_chosen || !opt_has_other_rocm(root)) && !names_other_hip(cmd, root) ? root : NULL;
}

/* NULL if the compile sees a HIP already, or is one for which clang finds HIP by itself. */
static const char *overlooked_include_dir(struct command *cmd)
{
    if (command_compiles_hip(cmd) || !command_compiles_for_hip(cmd) ||
        command_find_header(cmd, HIP_VERSION_HEADER))
        return NULL;
    const char *root = certain_root(cmd);
    return root && path_exists(path_join(root, "include/" HIP_VERSION_HEADER)) ? path_join(root, "include")
                                                                               : NULL;
}

/* The file for the -l option at INDEX, or NULL. A link must not get its runtime from one ROCm and a library
 * from another. */
static const char *overlooked_library(struct command *cmd, size_t index)
{
    const char *name = command_value(cmd, index);
    if (!matches_any(name, LIBRARY_NAMES) || cmd->outline.stage != STAGE_LINK ||
        (command_compiles_source(cmd) && !command_compiles_for_hip(cmd)) || command_links_hip(cmd))
        return NULL;
    struct library_path given = library_path_of(cmd);
    const char *root = library_path_find(&given, name, false) ? NULL : certain_root(cmd);
    if (!root || same_file(root, "/usr"))
        return NULL;
    const char *runtime = library_path_find(&given, RUNTIME, false);
    if (!runtime)
        runtime = library_in("/usr", RUNTIME);
    return !runtime || same_file(runtime, library_in(root, RUNTIME)) ? library_in(root, name) : NULL;
}

static bool could_overlook_rocm(struct command *cmd)
{
    if (command_has(cmd, OPT_SYSROOT))
        return false;
    for_each_option (i, cmd, OPT_LIBRARY)
        if (overlooked_library(cmd, i))
            return true;
    return overlooked_include_dir(cmd);
}

static void add_include_dir(struct command *cmd, const char *dir)
{
    for_each_string (name, missing_headers(cmd->failure)) {
        if (!matches_any(name, HIP_HEADERS) ||
            !(path_exists(path_join(dir, name)) || path_exists(format("%s/hipccl/%s", dir, name))))
            continue;
        command_add(cmd, "-idirafter%s", dir);
        return;
    }
}

/* A -L would also put ROCm's copies of other libraries, such as libomp, before the system's. */
static void name_libraries(struct command *cmd)
{
    struct strings missing = missing_libraries(cmd->failure);
    for (size_t i = cmd->count; i-- > 0;) {
        bool is_missing = cmd->args[i].option == OPT_LIBRARY && strings_has(&missing, command_value(cmd, i));
        const char *file = is_missing ? overlooked_library(cmd, i) : NULL;
        if (file)
            command_insert(cmd, command_drop_option(cmd, i), format("-Wl,%s", file));
    }
}

static void point_at_rocm(struct command *cmd)
{
    const char *dir = overlooked_include_dir(cmd);
    if (dir)
        add_include_dir(cmd, dir);
    name_libraries(cmd);
}

RULE(host_rocm_paths) = {
    .id = "host-rocm-paths",
    .tools = TOOL_HOST_CC | TOOL_CLANG,
    .could_need = could_overlook_rocm,
    .apply = point_at_rocm,
    .symptoms = SYMPTOMS("hip/hip_runtime*.h: No such file or directory", "cannot find -lamdhip64"),
    .triggers = SYMPTOMS(HEADER_NOT_FOUND("*"), MISSING_LIBRARY("*")),
    .reason = "Host code uses HIP, and the command does not name the folders of the installed ROCm.",
    .cure = "Searches ROCm's include folder last if the command defines __HIP_PLATFORM_AMD__, and names each "
            "missing ROCm library by its path.",
    .risk = "The product gets no run path to those libraries. The error stays if the command can see the "
            "HIP of another install, or if /opt has several and no variable names one. A compile cannot see "
            "that a later link will name another.",
    .diagnosis.only_if = "HIP is installed in /opt/rocm or ROCM_PATH, and the command is a link or has "
                         "-D__HIP_PLATFORM_AMD__.",
};
