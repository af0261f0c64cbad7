#include "tool/attach/attach_plan.h"

#include "base/environment.h"
#include "base/message.h"
#include "command/tool.h"
#include "store/layouts.h"
#include "store/overlay_layout.h"
#include "store/pip_sdk.h"
#include "toolchain/compiler_cache.h"
#include "toolchain/overlay_variables.h"
#include "toolchain/pip_unpack.h"
#include "toolchain/rocm.h"
#include "wrapper/entry/attach_copy.h"

#include <errno.h>

#define PIP_TREES "_rocm_sdk_core* _rocm_sdk_devel*"
#define CORE_TREES "core-[0-9]*"

/* In /usr/bin the other clangs and llds are not ROCm's. Kernel compilers such as TVM run the plain ld.lld. */
#define NAMES_IN_USR_BIN "hipcc amd* ld.lld " ENUMERATOR

enum {
    MOST_LINKS = 40
};

static const char *python_prefix_of(const char *packages)
{
    return matches_any(packages, "*/lib*/python3*/*-packages") ? dir_name(dir_name(dir_name(packages)))
                                                               : packages;
}

bool is_pip_tree(const char *tree)
{
    return matches_any(base_name(tree), PIP_TREES);
}

const char *attach_root_of(const char *rocm_root)
{
    const char *root = real_path(rocm_root);
    return root && is_pip_tree(root) ? python_prefix_of(dir_name(root)) : root;
}

const char *attach_root(const char *named, const struct strings *env)
{
    if (!named) {
        /* With no place for a cache, the search writes nothing outside the root. */
        struct strings homeless = strings_of(env->items);
        env_set(&homeless, "HOME", NULL);
        env_set(&homeless, "XDG_CACHE_HOME", NULL);
        return attach_root_of(rocm_find(&homeless).root);
    }
    const char *root = real_path(named);
    if (!is_dir(root))
        fail(EXIT_USAGE, "--root '%s': %s", named, strerror(root ? ENOTDIR : errno));
    if (overlay_above(root))
        fail(EXIT_USAGE, "--root '%s' is one of hipshim's overlays; name the real ROCm", named);
    return root;
}

bool is_in_tree(const char *tree, const char *path)
{
    return after_prefix(path, path_join(tree, ""));
}

const char *folder_of_cores(const char *tree)
{
    return matches_any(base_name(tree), CORE_TREES) ? dir_name(tree) : NULL;
}

/* The highest version comes first. */
static struct strings cores_in(const char *root)
{
    struct strings cores = {0};
    for_each_string (core, dir_glob(root, CORE_TREES))
        if (is_dir(core) && !link_target(core))
            strings_add(&cores, core);
    return cores;
}

static const char *tree_behind_links(const char *root)
{
    struct strings cores = cores_in(root);
    const char *used = real_path(path_join(root, "bin/hipcc"));
    if (!used && rocm_clang(root))
        used = real_path(dir_name(rocm_clang(root)));
    if (!used)
        used = real_path(path_join(root, "core/bin"));
    for_each_string (core, cores)
        if (!used || is_in_tree(core, used))
            return core;
    return root;
}

struct strings attach_trees(const char *root)
{
    struct strings trees = {0}, places = dir_glob(root, "lib*/python3*/*-packages");
    strings_add(&places, root);
    for_each_string (place, places)
        for_each_string (name, dir_list(place)) {
            const char *tree = matches_any(name, PIP_TREES) ? real_path(path_join(place, name)) : NULL;
            if (is_dir(tree) && is_in_tree(root, tree) && !strings_has(&trees, tree))
                strings_add(&trees, tree);
        }
    if (!trees.count || is_dir(path_join(root, "include/hip")))
        strings_add(&trees, tree_behind_links(root));
    return trees;
}

struct strings detach_candidates(const char *root)
{
    struct strings trees = attach_trees(root), cores = cores_in(root);
    if (cores.count)
        strings_add(&cores, root);
    for_each_string (tree, cores)
        if (!strings_has(&trees, tree))
            strings_add(&trees, tree);
    return trees;
}

void attach_unpack_trees(const char *root, const struct strings *env)
{
    for_each_string (tree, attach_trees(root))
        if (is_in_tree(root, tree) && equal(pip_sdk_core_above(tree), tree))
            pip_sdk_unpack_beside(tree, env);
}

struct strings attach_trial_environment(const char *tree, const struct strings *env)
{
    struct strings trial = {0};
    env_set(&trial, "PATH",
            format("%s/bin:%s", tree, env_get(env, "PATH") ? env_get(env, "PATH") : "/usr/bin:/bin"));
    env_set(&trial, "LD_LIBRARY_PATH", env_get(env, "LD_LIBRARY_PATH"));
    env_set(&trial, "HIPSHIM_MODE", "off");
    return trial;
}

static bool is_attachable_name(const char *name)
{
    return tool_named(name) & (TOOL_HIP_COMPILERS | TOOL_LLD) || equal(name, ENUMERATOR);
}

/* Follows PATH's links, and returns the last step that is in TREE and has a tool's name, or NULL. */
static const char *last_step_in_tree(const char *tree, const char *path)
{
    const char *last = NULL;
    for (int step = 0; path && step < MOST_LINKS; step++) {
        const char *dir = real_path(dir_name(path));
        if (!dir)
            break;
        path = path_join(dir, base_name(path));
        if (is_in_tree(tree, path) && is_attachable_name(base_name(path)))
            last = path;
        const char *target = link_target(path);
        path = target && *target != '/' ? path_join(dir, target) : target;
    }
    return last;
}

/* A cache or a plain hipshim would run the tool again. amdllvm only runs its neighbour, but its links are
 * attached all the same: a compiler cache knows a compiler by the file that the build names. */
static bool is_only_a_wrapper(const char *path)
{
    struct attach_stamp stamp;
    return is_launcher(real_path(path)) || (read_stamp(path, &stamp) && (!*stamp.path || stamp.is_supplied));
}

static void add_tools(struct strings *files, const char *tree, const char *dir, const char *names)
{
    for_each_string (name, dir_list(dir)) {
        const char *path = path_join(dir, name);
        if (!matches_any(name, names) || !is_attachable_name(name) || !is_program(path))
            continue;
        const char *file = last_step_in_tree(tree, path);
        if (file && !strings_has(files, file) && !is_only_a_wrapper(file))
            strings_add(files, file);
    }
}

static bool is_distribution_root(const char *tree)
{
    return matches_any(tree, "/ /usr /usr/local");
}

/* Distributions compile the path of ROCm's clang into hipcc. NULL if it is not in TREE. */
static const char *llvm_folder_of_hipcc(const char *tree, const struct strings *env)
{
    struct strings trial = attach_trial_environment(tree, env);
    env_set(&trial, "ROCM_PATH", tree);
    const char *folder =
        is_program(path_join(tree, "bin/hipcc")) ? real_path(rocm_find(&trial).llvm_bin) : NULL;
    return folder && is_in_tree(tree, folder) ? folder : NULL;
}

/* For a tree that ROCm shares with other software. AMD's packages put only links to /opt in /usr/bin. */
static bool holds_rocm(const char *tree)
{
    const char *hipcc = real_path(path_join(tree, "bin/hipcc"));
    if (is_distribution_root(tree))
        return hipcc && is_in_tree(tree, hipcc);
    return hipcc || is_dir(path_join(tree, "include/hip")) || is_program(path_join(tree, "bin/amdclang++"));
}

struct strings attach_plan(const char *tree, const struct strings *env)
{
    struct strings files = {0}, llvm_folders = layout_files(tree, PART_LLVM_PROGRAMS, ".");
    if (!llvm_folders.count && !holds_rocm(tree))
        return files;
    if (!llvm_folders.count)
        llvm_folders = strings_of((const char *[]){llvm_folder_of_hipcc(tree, env), NULL});
    add_tools(&files, tree, path_join(tree, "bin"), is_distribution_root(tree) ? NAMES_IN_USR_BIN : "*");
    add_tools(&files, tree, path_join(tree, "hip/bin"), "hipcc"); /* up to ROCm 5 */
    for_each_string (folder, llvm_folders)
        add_tools(&files, tree, folder, "*");
    bool has_no_tool = files.count == 1 && equal(base_name(files.items[0]), ENUMERATOR);
    return has_no_tool ? (struct strings){0} : files;
}
