#include "toolchain/resolve.h"

#include "base/environment.h"
#include "base/files.h"
#include "command/tool.h"
#include "store/attached.h"
#include "store/install.h"
#include "store/layouts.h"
#include "store/overlay_layout.h"
#include "toolchain/chain.h"
#include "toolchain/compiler_cache.h"
#include "toolchain/rocm.h"

#include <unistd.h>

struct search {
    const struct strings *env;
    const char *overlay_dir; /* the first overlay folder that was met */
    struct resolution found;
};

static bool is_file(const char *path, const struct stat *file)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_ino == file->st_ino && status.st_dev == file->st_dev;
}

/* An attached copy stands for the real tool. */
static bool is_hipshim(const struct stat *program)
{
    if (*own_stamp->path)
        return false;
    return is_file(invoked_path(), program) ||
           (program->st_nlink > 1 && (is_file(installed_path(TOOL_PROGRAM), program) ||
                                      is_file(installed_path(WRAPPER_PROGRAM), program)));
}

static bool accept_program(struct search *search, const char *path)
{
    struct stat program;
    if (stat(path, &program) != 0 || !S_ISREG(program.st_mode) || access(path, X_OK) != 0)
        return false;
    if (is_hipshim(&program) || chain_has_run(search->env, path))
        return false;
    search->found.real = path;
    return true;
}

/* A file that the user's PATH or command offers may be one more wrapper. */
static bool consider(struct search *search, const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return false;
    const char *file = S_ISLNK(status.st_mode) ? real_path(path) : path;
    if (!file)
        return false;
    if (overlay_counterpart(dir_name(path)) || (file != path && overlay_counterpart(dir_name(file)))) {
        if (!search->overlay_dir)
            search->overlay_dir = dir_name(overlay_counterpart(dir_name(path)) ? path : file);
        return false;
    }
    if (file != path && !equal(base_name(file), base_name(path))) {
        bool is_cache = is_launcher(file);
        if (is_cache && !search->found.masquerade)
            search->found.masquerade = file;
        if (is_cache || is_own_program_name(base_name(file)))
            return false;
    }
    return accept_program(search, path);
}

static bool try_dir(struct search *search, const char *dir, const char *name)
{
    if (!strings_has(&search->found.looked, dir))
        strings_add(&search->found.looked, dir);
    return consider(search, path_join(dir, name));
}

/* What stands before the shim on PATH has had its turn, so it comes last. */
static bool try_path_list(struct search *search, const char *name, const char *own_dir)
{
    struct strings dirs = env_path(search->env);
    size_t start = 0;
    for (size_t i = 0; i < dirs.count && !start; i++)
        if (equal(dirs.items[i], own_dir))
            start = i + 1;
    for (size_t i = 0; i < dirs.count - (start > 0); i++)
        if (try_dir(search, dirs.items[(start + i) % dirs.count], name))
            return true;
    return false;
}

static bool try_bound(struct search *search, const char *dir, const char *name)
{
    const char *bound = dir ? overlay_bound_tool(dir, name) : NULL;
    if (bound)
        strings_add(&search->found.looked, dir_name(bound));
    return bound && accept_program(search, bound);
}

static bool try_rocm_roots(struct search *search, const char *name)
{
    const char *root = env_get(search->env, "ROCM_PATH");
    return tool_named(name) & (TOOL_HIPCC | TOOL_HIPCONFIG) &&
           ((root && try_dir(search, path_join(root, "bin"), name)) ||
            try_dir(search, STANDARD_ROCM_ROOT "/bin", name));
}

/* Build systems look a name up and then run the path that they got, which must be the same compiler. A path
 * below ROCM_PATH or ROCM_HOME is an exception: it means the tool of that ROCm. */
static bool is_result_of_lookup(const struct search *search, const struct tool_request *request)
{
    const char *found = env_which(search->env, request->name);
    if (!found || !request->path || !same_file(dir_name(found), dir_name(request->path)))
        return false;
    const char *root = dir_name(dir_name(found));
    return !(tool_named(request->name) & (TOOL_HIPCC | TOOL_HIPCONFIG)) ||
           !(same_file(env_get(search->env, "ROCM_PATH"), root) ||
             same_file(env_get(search->env, "ROCM_HOME"), root));
}

static bool try_name(struct search *search, const struct tool_request *request, const char *name)
{
    const char *own_dir = request->path ? dir_name(request->path) : NULL;
    bool means_next_on_path = request->from_path_list || is_result_of_lookup(search, request);
    return (!means_next_on_path && try_bound(search, own_dir, name)) ||
           try_path_list(search, name, own_dir) || try_bound(search, own_dir, name) ||
           try_bound(search, search->overlay_dir, name) || try_rocm_roots(search, name);
}

static bool try_rocms_linker(struct search *search)
{
    const char *dir = rocm_find(search->env).llvm_bin;
    return dir && try_dir(search, dir, "ld.lld");
}

/* No package has an ld.lld-N.0. It is there for TVM, which would go on to ld.lld-N and ld.lld on PATH. */
static bool try_linker_names(struct search *search, const struct tool_request *request)
{
    const char *name = request->name;
    struct tool_request on_path = *request;
    on_path.from_path_list = true;
    return after_prefix(name, "ld.lld-") && ends_with(name, ".0") &&
           (try_name(search, &on_path, text_copy(name, strlen(name) - 2)) ||
            try_name(search, &on_path, "ld.lld") || try_rocms_linker(search));
}

static struct resolution find_tool(const struct tool_request *request, const struct strings *env)
{
    struct search search = {.env = env, .found.masquerade = request->cache};
    if (request->supplied_root)
        return search.found;
    if (request->path && !request->path_is_self) {
        strings_add(&search.found.looked, dir_name(request->path));
        if (consider(&search, request->path) || !is_program(request->path))
            return search.found;
    }
    if (!try_name(&search, request, request->name))
        try_linker_names(&search, request);
    return search.found;
}

/* A cache behind the shim is given a path, so the shim has to search where that cache would have. */
struct resolution resolve_tool(const struct tool_request *request, const struct strings *env)
{
    struct resolution found = find_tool(request, env);
    bool is_given_path = request->cache && request->path;
    const char *config = is_given_path ? "" : cache_config(found.masquerade, env);
    const char *dirs = ccache_setting(config, "path"), *compiler = ccache_setting(config, "compiler");
    found.caches_compiler = *compiler && !request->cache ? compiler : NULL;
    if (found.caches_compiler || !*dirs)
        return found;
    struct strings caches_env = strings_of(env->items);
    env_set(&caches_env, "PATH", dirs);
    struct search search = {.env = &caches_env, .found.masquerade = found.masquerade};
    if (!try_path_list(&search, request->name, NULL))
        try_bound(&search, search.overlay_dir, request->name);
    return search.found;
}

const char *real_tool_on_path(const char *name, const struct strings *env)
{
    struct search search = {.env = env};
    try_path_list(&search, name, NULL);
    return search.found.real;
}
