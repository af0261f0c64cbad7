#include "toolchain/pip_unpack.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/process.h"
#include "store/pip_sdk.h"

enum {
    /* It writes gigabytes, and the SDK would take a half-unpacked tree for a whole one. */
    UNPACK_SECONDS = 3600,
    LEVELS_FROM_TREE_TO_PREFIX = 4 /* lib/python3.12/site-packages/_rocm_sdk_core */
};

static void unpack(const char *prefix, const char *core, const struct strings *env)
{
    struct strings unshimmed = strings_of(env->items);
    env_set(&unshimmed, "HIPSHIM_MODE", "off");
    for_each_string (name, text_split("bin/hipcc bin/amdclang++", " ")) {
        struct strings argv = strings_of((const char *[]){path_join(prefix, name), "--version", NULL});
        if (pip_sdk_devel_is_packed(core) && is_program(argv.items[0]))
            process_run(&argv, &unshimmed, UNPACK_SECONDS);
    }
}

void pip_sdk_unpack_in(const char *prefix, const struct strings *env)
{
    for_each_string (tree, pip_sdk_trees(prefix))
        if (equal(pip_sdk_core_above(tree), tree))
            unpack(prefix, tree, env);
}

void pip_sdk_unpack_beside(const char *core, const struct strings *env)
{
    const char *prefix = core;
    for (int level = 0; level < LEVELS_FROM_TREE_TO_PREFIX; level++)
        prefix = dir_name(prefix);
    unpack(prefix, core, env);
}
