#include "tool/activation/cuda_activation.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "store/toolkit_layout.h"

#define ROOT_VARIABLES "CUDA_HOME CUDA_PATH CUDA_ROOT CUDAToolkit_ROOT " TOOLKIT_VARIABLE

/* LIST without the folders of any toolkit. An empty item means the current folder, and stays. */
static struct strings other_folders(const char *list)
{
    struct strings folders = {0};
    for (const char *at = list; at; at = strchr(at, ':') ? strchr(at, ':') + 1 : NULL) {
        const char *folder = text_copy(at, strcspn(at, ":"));
        if (!toolkit_above(folder))
            strings_add(&folders, folder);
    }
    return folders;
}

static void put_first(struct strings *variables, const char *name, const char *folder, const char *list)
{
    struct strings others = other_folders(list);
    env_set(variables, name, others.count ? format("%s:%s", folder, strings_join(&others, ":")) : folder);
}

static void replace_in_lists(struct strings *variables, const struct strings *env, const char *names,
                             const char *folder)
{
    for_each_string (name, text_split(names, " ")) {
        const char *list = env_get(env, name);
        struct strings others = other_folders(list);
        if (list && !equal(strings_join(&others, ":"), list))
            put_first(variables, name, folder, list);
    }
}

/* Projects have names of their own, such as NVCC and CUDA_INSTALL_PATH, so the value decides. Programs that
 * the build only runs may still need NVIDIA's libraries. */
static void redirect_others(struct strings *variables, const struct strings *env, const char *top)
{
    for_each_string (entry, *env) {
        const char *name = text_copy(entry, strcspn(entry, "=")), *value = env_get(env, name);
        const char *twin = value && !strchr(value, ':') ? toolkit_twin(top, value) : NULL;
        if (twin && !matches_any(name, "*PWD _ LD_*"))
            env_set(variables, name, twin);
    }
    replace_in_lists(variables, env, "CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH", path_join(top, "include"));
    replace_in_lists(variables, env, "CMAKE_PREFIX_PATH PKG_CONFIG_PATH", top);
}

struct strings cuda_variables(const struct strings *env, const char *top)
{
    struct strings variables = {0};
    if (strchr(top, ':'))
        fail(EXIT_USAGE, "%s cannot go on PATH, because it has a colon", top);
    redirect_others(&variables, env, top);
    for_each_string (name, text_split(ROOT_VARIABLES, " "))
        env_set(&variables, name, top);
    env_set(&variables, "CUDACXX", path_join(top, TOOLKIT_NVCC));
    struct strings path = env_path(env);
    put_first(&variables, "PATH", path_join(top, "bin"), strings_join(&path, ":"));
    /* CMake leaves the folders that the compiler searches by itself out of a run path. */
    put_first(&variables, "LIBRARY_PATH", path_join(top, TOOLKIT_LIBRARIES), env_get(env, "LIBRARY_PATH"));
    return variables;
}
