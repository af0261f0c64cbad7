#include "toolchain/overlay_variables.h"

#include "base/environment.h"
#include "base/files.h"
#include "store/overlay_layout.h"

/* Told that the root is /usr, Debian's clang no longer finds its device libraries. */
void set_root_variable(struct strings *env, const char *name, const char *root)
{
    env_set(env, name, equal(root, "/usr") || equal(root, NO_COUNTERPART) ? NULL : root);
}

void overlay_step_out(struct strings *env)
{
    static const char *const names[] = {"ROCM_PATH", "HIP_PATH", "HIP_CLANG_PATH"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *value = env_get(env, names[i]);
        const char *real = value ? overlay_counterpart(value) : NULL;
        if (real)
            set_root_variable(env, names[i], real);
    }
    /* That list is for CMake. From it hipcc would take archs that no rule has logged. */
    const char *targets = env_get(env, "ROCM_TARGET_LST");
    if (targets && equal(base_name(targets), TARGET_LIST_NAME))
        env_set(env, "ROCM_TARGET_LST", NULL);
}

/* hipconfig takes bundled short options and abbreviated long ones. */
static bool asks_for_clang(const char *const *argv)
{
    for (; *argv; argv++)
        if (matches_any(*argv, "--hip* -l* -[!-]*l*"))
            return true;
    return false;
}

void overlay_step_in(struct strings *env, const char *dir, const char *real, const char *const *argv)
{
    const char *top = overlay_above(real_path(dir));
    if (!top || !same_file(overlay_bound_tool(dir, base_name(real)), real))
        return;
    env_set(env, "ROCM_PATH", top);
    env_set(env, "HIP_PATH", top);
    const char *llvm_bin = path_join(top, OVERLAY_LLVM_BIN);
    if (!is_dir(llvm_bin))
        return;
    env_set(env, "HIP_CLANG_PATH", llvm_bin);
    /* Perl's hipconfig prefers a bin/clang below this. In /usr that is the system's, not ROCm's.
     * Set only when asked: the hipcc that a full report runs would take its flags from there. */
    if (asks_for_clang(argv))
        env_set(env, "HIP_ROCCLR_HOME", dir_name(llvm_bin));
}

bool asks_for_root(enum tool tool, const char *const *argv)
{
    /* CMake's question. It then takes its default archs from that root's rocm_agent_enumerator. */
    return tool == TOOL_HIPCONFIG ||
           (tool == TOOL_CLANG && equal(argv[0], "-v") && equal(argv[1], "-print-targets") && !argv[2]);
}
