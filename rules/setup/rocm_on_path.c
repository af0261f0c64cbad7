#include "base/environment.h"
#include "base/files.h"
#include "rules/setup/setup.h"
#include "store/layouts.h"
#include "store/overlay_layout.h"

/* CMake searches the system's prefixes, those of its variable, and the folder above each bin on PATH. */
static bool cmake_would_miss(const struct command *cmd, const char *root)
{
    if (!dir_glob(root, "lib*/cmake/hip").count)
        return false;
    for_each_string (prefix, text_split(command_getenv(cmd, "CMAKE_PREFIX_PATH"), ":"))
        if (same_file(prefix, root))
            return false;
    return true;
}

/* The variable's value that leads clients to BIN, or NULL. */
static const char *root_named_by_user(const struct command *cmd, const char *bin)
{
    for_each_string (name, text_split("ROCM_PATH ROCM_HOME", " ")) {
        const char *value = command_getenv(cmd, name);
        if (value && *value == '/' && same_file(path_join(value, "bin"), bin))
            return value;
    }
    return NULL;
}

/* Clients fall back on /opt/rocm, so PATH must not lead them to another ROCm or to another spelling of it.
 * NULL if it would. */
static const char *harmless_bin(const struct command *cmd, const char *root)
{
    const char *bin = path_join(root, "bin"), *named = root_named_by_user(cmd, bin);
    const char *standard = STANDARD_ROCM_ROOT "/bin";
    if (!is_dir(standard))
        return named ? path_join(named, "bin") : bin;
    if (named)
        return matches_any(named, STANDARD_ROCM_ROOT " " STANDARD_ROCM_ROOT "/") ? standard : NULL;
    /* With no variable, PyTorch goes by the real path of the hipcc that it finds. */
    const char *new_hipcc = env_which(&cmd->env, "hipcc") ? NULL : real_path(path_join(standard, "hipcc"));
    return same_file(bin, standard) && (!new_hipcc || equal(dir_name(new_hipcc), standard)) ? standard : NULL;
}

/* The bin of a root that ROCm shares with others would also bring their compilers. */
static void add_bin(struct command *cmd, const struct rocm *rocm)
{
    const char *bin = path_join(rocm->root, "bin");
    if (rocm->is_shared || !is_dir(bin) || is_program(path_join(bin, "clang")))
        return;
    /* A build may choose the other by a later entry of PATH, or by the PATHS that CMake searches last. */
    if (opt_has_other_rocm(rocm->root))
        return;
    if (!env_which(&cmd->env, "hipcc"))
        command_because(cmd, "ROCm's programs are not on PATH.");
    else if (!cmake_would_miss(cmd, rocm->root))
        return;
    append_to_path(cmd, harmless_bin(cmd, rocm->root));
}

/* Clients search PATH for a file named hipcc. If ROCm has none, only an overlay can show them hipshim's. */
static void add_own_hipcc(struct command *cmd, const struct rocm *rocm)
{
    if (rocm->hipcc || !rocm->clang || env_which(&cmd->env, "hipcc"))
        return;
    command_because(cmd, "This ROCm has no hipcc, so hipshim's own stands in.");
    append_to_path(cmd, overlay_folder(cmd, rocm, OVERLAY_OWN_HIPCC_BIN));
}

static void add_rocm_programs(struct command *cmd)
{
    if (!equal(cmd->name, ACTIVATION))
        return;
    struct rocm rocm = rocm_find(&cmd->env);
    if (!rocm.root)
        return;
    add_bin(cmd, &rocm);
    add_own_hipcc(cmd, &rocm);
}

RULE(rocm_on_path) = {
    .id = "rocm-on-path",
    .tools = TOOL_BUILD,
    .apply = add_rocm_programs,
    .symptoms = SYMPTOMS(
        MISSING_PACKAGE("{hip HIP rocthrust AMDDeviceLibs amd_comgr hsa-runtime64 " ROCM_PACKAGES "}"),
        "ROCM_HOME environment variable is not set"),
    .reason = "ROCm's bin folder is not on PATH, so PyTorch and CMake's find_package cannot find ROCm.",
    .cure = "Under `hipshim run` and `env`, adds ROCm's bin folder at the end of PATH, unless it holds a "
            "clang, /opt has another ROCm, or it would lead a build away from /opt/rocm. If ROCm has no "
            "hipcc, adds hipshim's own.",
    .risk = "A build that looks for an optional ROCm now finds it. So does one that tries PATH before a ROCm "
            "of its own outside /opt; set ROCM_PATH to that one.",
    .diagnosis.record = SYMPTOMS("not-message = CMake Warning"),
    .diagnosis.only_if = "The package is installed, and ROCm's bin folder is not on PATH.",
    .diagnosis.otherwise = "Put ROOT/bin on PATH yourself. The rule does not where /opt/rocm is another path "
                           "than ROOT, or /opt has several ROCms.",
};
