#include "overlay/rocm.h"

#include "base/environment.h"
#include "base/files.h"
#include "overlay/layout.h"
#include "overlay/variables.h"
#include "resolve.h"
#include "toolchain.h"

#define STANDARD_ROOT "/opt/rocm"

static const char *first_program(const char *root, const char *names)
{
    for_each_string (name, text_split(names, " "))
        if (is_program(path_join(root, name)))
            return path_join(root, name);
    return NULL;
}

static const char *clang_below(const char *root)
{
    return first_program(
        root, "lib/llvm/bin/clang++ llvm/bin/clang++ lib/llvm/bin/clang llvm/bin/clang bin/amdclang++");
}

static const char *as_root(const char *dir)
{
    if (!dir || !*dir)
        return NULL;
    if (overlay_counterpart(dir))
        dir = overlay_counterpart(dir);
    /* In a pip environment bin/hipcc only starts the one in the package. */
    for_each_string (package, dir_glob(dir, "lib/python3*/site-packages/_rocm_sdk_[cd]*"))
        if (is_program(path_join(package, "bin/hipcc")))
            return real_path(package);
    if (!is_program(path_join(dir, "bin/hipcc")) && !clang_below(dir))
        return NULL;
    /* By this name the links outlive an upgrade, which moves /opt/rocm-VERSION. */
    return same_file(dir, STANDARD_ROOT) ? STANDARD_ROOT : real_path(dir);
}

static const char *root_of_overlay_on_path(const struct strings *env)
{
    for_each_string (dir, env_path(env))
        if (overlay_bound_tool(dir, "hipcc"))
            return as_root(dir_name(dir));
    return NULL;
}

static void find_root(struct rocm *rocm, const struct strings *env)
{
    static const char *const variables[] = {"ROCM_PATH", "ROCM_HOME", "HIP_PATH"};
    for (size_t i = 0; i < COUNT_OF(variables) && !rocm->root; i++)
        rocm->root = as_root(env_get(env, variables[i]));
    const char *on_path = rocm->root ? NULL : real_path(real_tool_on_path("hipcc", env));
    if (on_path)
        rocm->root = as_root(dir_name(dir_name(on_path)));
    if (on_path && !rocm->root) {
        rocm->hipcc = absolute_path(real_tool_on_path("hipcc", env));
        return;
    }
    if (!rocm->root)
        rocm->root = root_of_overlay_on_path(env);
    if (!rocm->root)
        rocm->root = as_root(STANDARD_ROOT);
    if (!rocm->root)
        for_each_string (dir, dir_glob("/opt", "rocm-*"))
            rocm->root = rocm->root ? rocm->root : as_root(dir);
    if (rocm->root)
        rocm->hipcc = first_program(rocm->root, "bin/hipcc");
}

/* Only hipcc knows its clang: distributions compile the path in. */
static void find_clang(struct rocm *rocm, const struct strings *activated)
{
    struct strings env = strings_of(activated->items);
    overlay_step_out(&env);
    set_root_variable(&env, "ROCM_PATH", rocm->root);
    if (!is_dir(env_get(&env, "HIP_PATH")))
        env_set(&env, "HIP_PATH", NULL);
    if (!is_dir(env_get(&env, "HIP_CLANG_PATH")))
        env_set(&env, "HIP_CLANG_PATH", NULL);
    env_set(&env, "HIP_PLATFORM", "amd");

    const char *binary = NULL;
    if (rocm->hipcc) {
        const struct toolchain *toolchain =
            toolchain_of(command_read(TOOL_HIPCC, "hipcc", rocm->hipcc, (const char *[]){NULL}, &env, NULL));
        rocm->clang = is_program(toolchain->clang) ? toolchain->clang : NULL;
        rocm->device_libs = toolchain->device_libs;
        binary = toolchain->cc1;
    }
    if (!rocm->clang && rocm->root)
        rocm->clang = clang_below(rocm->root);
    if (rocm->clang)
        rocm->llvm_bin =
            dir_name(binary && same_file(dir_name(rocm->clang), "/usr/bin") ? binary : rocm->clang);
}

struct rocm rocm_find(const struct strings *env)
{
    struct rocm rocm = {0};
    find_root(&rocm, env);
    find_clang(&rocm, env);
    return rocm;
}
