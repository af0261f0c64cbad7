#include "base/files.h"
#include "includes.h"
#include "rule.h"
#include "toolchain.h"

/* What clang assumes where it finds no version file. It then leaves out its own HIP headers. */
#define ASSUMED_VERSION "3.5.0"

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

static void point_at_runtime(struct command *cmd)
{
    if (!command_checks_archs(cmd) || command_has(cmd, OPT_NO_GPU_INC) || command_has(cmd, OPT_HIP_PATH) ||
        !toolchain_of(cmd)->lacks_hip)
        return;
    const struct toolchain *toolchain = toolchain_of(cmd);
    const char *root, *option;
    if (toolchain->root) {
        /* Before ROCm 5.2 HIP had a folder of its own. */
        root = path_join(toolchain->root, "hip");
        option = "--hip-path";
    } else {
        root = root_above(absolute_path(toolchain->clang));
        root = root ? root : root_above(real_path(toolchain->cc1));
        option = "--rocm-path";
    }
    if (root && path_exists(version_header(root))) {
        command_add(cmd, "%s=%s", option, root);
        state_version(cmd, root);
    }
}

RULE(missing_hip_runtime) = {
    .id = "missing-hip-runtime",
    .phase = PHASE_LOCATE,
    .tools = TOOL_HIP_COMPILERS,
    .apply = point_at_runtime,
    .symptoms = SYMPTOMS("cannot find HIP runtime; provide its path"),
    .reason = "HIP is installed with this clang, in a layout that clang does not know.",
    .cure = "Names the HIP of the same install with --rocm-path or --hip-path, and its version if need be.",
    .risk = "None known. The HIP of another install is never taken.",
    .link = "https://github.com/ROCm/TheRock/issues/785",
};
