#include "base/files.h"
#include "config/rule.h"
#include "inspect/links/host_link.h"
#include "inspect/links/offload_driver.h"
#include "store/layouts.h"

#define RUNTIME_LIBRARY "libamdhip64.so"

enum {
    /* Upstream began with 23, and a vendor's release may be ahead of its number. */
    FIRST_CLANG_TO_ASK = 22
};

/* The full path by which clang would name the library, or NULL if it uses -l. */
static const char *path_in_link(struct command *cmd)
{
    for_each_string (word, text_split(link_dry_run(cmd, "--hip-link"), "\""))
        if (ends_with(word, "/" RUNTIME_LIBRARY))
            return word;
    return NULL;
}

/* The -L folders come first, as they did while clang used -l. pip's core package has only the versioned name.
 */
static const char *installed_library(const struct command *cmd, const char *root)
{
    for_each_option (i, cmd, OPT_LIBRARY_DIR)
        if (path_exists(path_join(command_value(cmd, i), RUNTIME_LIBRARY)))
            return path_join(command_value(cmd, i), RUNTIME_LIBRARY);
    struct strings found = layout_files(root, PART_HOST_LIBRARIES, RUNTIME_LIBRARY);
    if (!found.count)
        found = layout_files(root, PART_HOST_LIBRARIES, RUNTIME_LIBRARY ".[0-9]*");
    return found.count ? found.items[0] : NULL;
}

static void name_installed_library(struct command *cmd)
{
    if (!command_links_hip(cmd) || command_links_partially(cmd) ||
        command_has_matching(cmd, OPT_OTHER, "-no-hip-rt -nostdlib --no-standard-libraries"))
        return;
    const struct toolchain *toolchain = toolchain_of(cmd);
    if (toolchain->clang_major < FIRST_CLANG_TO_ASK ||
        (toolchain->hip_include &&
         path_exists(path_join(dir_name(toolchain->hip_include), "lib/" RUNTIME_LIBRARY))))
        return;
    const char *named = path_in_link(cmd);
    const char *library =
        named && !path_exists(named) ? installed_library(cmd, dir_name(dir_name(named))) : NULL;
    if (!library)
        return;
    command_because(cmd, "clang names the HIP runtime as %s, which does not exist.", named);
    bool adds_rpath = command_has_matching(cmd, OPT_OTHER, "-frtlib-add-rpath") ||
                      strstr(link_dry_run(cmd, "--hip-link"), "\"-rpath\"");
    command_add(cmd, "-no-hip-rt");
    /* As a plain input, an -x before it would make it a source. */
    command_add(cmd, "-Xlinker");
    command_add(cmd, "%s", library);
    if (adds_rpath && !command_has_matching(cmd, OPT_OTHER, "-fno-rtlib-add-rpath")) {
        command_add(cmd, "-Xlinker");
        command_add(cmd, "-rpath=%s", dir_name(absolute_path(library)));
    }
}

RULE(hip_runtime_path) = {
    .id = "hip-runtime-path",
    .tools = TOOL_HIP_COMPILERS,
    .apply = name_installed_library,
    .symptoms = SYMPTOMS("cannot find /*libamdhip64.so", "cannot open /*libamdhip64.so"),
    .reason =
        "From release 23, clang names the HIP runtime by its full path in lib/, even if it is elsewhere.",
    .cure = "Adds -no-hip-rt, and the library of the -L folders or of the same install.",
    .risk = "None known.",
    .diagnosis.only_if = "clang is 23 or later, and the runtime is installed in another folder of the same "
                         "ROCm.",
    .diagnosis.otherwise = "Install HIP's development package.",
};
