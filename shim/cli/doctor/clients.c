/* Finds the compiler or linker as each build system does, to see whether that is the shim. */
#include "base/environment.h"
#include "base/files.h"
#include "base/process.h"
#include "cli/doctor/checkup.h"
#include "store/layouts.h"
#include "store/overlay_layout.h"
#include "toolchain/toolchain.h"

#define CACHES "ccache sccache"

/* The file that a variable's command starts with. */
static const char *program_in(const struct strings *env, const char *value)
{
    for_each_string (word, is_program(value) ? strings_of(ARGS(value)) : text_split(value, " \t;"))
        if (!matches_any(base_name(word), CACHES))
            return env_which(env, word);
    return NULL;
}

static bool is_cache_link(const char *path)
{
    const char *file = real_path(path);
    return file && matches_any(base_name(file), CACHES);
}

static bool is_shim(const struct strings *env, const char *path)
{
    if (is_cache_link(path)) {
        for_each_string (dir, env_path(env)) {
            const char *next = path_join(dir, base_name(path));
            if (is_program(next) && !is_cache_link(next))
                return is_shim(env, next);
        }
        return false;
    }
    const char *file = is_program(path) ? real_path(path) : NULL;
    return file && (equal(base_name(file), "hipshim") || overlay_counterpart(dir_name(file)));
}

static struct client running(const struct strings *env, const char *tool, const char *variable)
{
    return (struct client){
        .tool = is_program(tool) ? tool : NULL, .reaches_shim = is_shim(env, tool), .variable = variable};
}

static struct client by_root_variable(const struct strings *env, const char *name)
{
    return running(env, path_join(env_get(env, name), "bin/hipcc"), name);
}

static struct client pytorch(const struct strings *env)
{
    for_each_string (name, text_split("ROCM_HOME ROCM_PATH", " "))
        if (env_get(env, name))
            return by_root_variable(env, name);
    const char *hipcc = real_path(env_which(env, "hipcc"));
    return running(env, path_join(hipcc ? dir_name(dir_name(hipcc)) : STANDARD_ROCM_ROOT, "bin/hipcc"), NULL);
}

/* Its own build goes by variables, and its compiles at run time by PATH. */
static struct client cupy(const struct strings *env)
{
    struct client at_run_time = running(env, env_which(env, "hipcc"), NULL), at_build = at_run_time;
    if (env_get(env, "HIPCC"))
        at_build = running(env, program_in(env, env_get(env, "HIPCC")), "HIPCC");
    else if (env_get(env, "ROCM_HOME"))
        at_build = by_root_variable(env, "ROCM_HOME");
    return at_build.reaches_shim ? at_run_time : at_build;
}

static const char *tvm_linker(const struct strings *env, const char *llvm_major)
{
    for_each_string (name, text_split(format("ld.lld-%s.0 ld.lld-%s ld.lld", llvm_major, llvm_major), " ")) {
        const char *path =
            is_program(path_join("/bin", name)) ? path_join("/bin", name) : env_which(env, name);
        if (path)
            return path;
    }
    return NULL;
}

/* The names depend on the LLVM that TVM was built with, so each that has a linker here is tried. */
static struct client tvm(const struct strings *env)
{
    struct strings dirs = env_path(env);
    strings_add(&dirs, "/bin");
    const char *tool = NULL;
    for_each_string (dir, dirs)
        for_each_string (path, dir_glob(dir, "ld.lld-[0-9]*")) {
            const char *number = after_prefix(base_name(path), "ld.lld-");
            const char *linker = tvm_linker(env, text_copy(number, strspn(number, "0123456789")));
            if (linker && (!tool || (is_shim(env, tool) && !is_shim(env, linker))))
                tool = linker;
        }
    return running(env, tool ? tool : tvm_linker(env, "0"), NULL);
}

static struct client cmake(const struct strings *env)
{
    static const char launcher[] = "CMAKE_HIP_COMPILER_LAUNCHER";
    struct client launched = running(env, program_in(env, env_get(env, launcher)), launcher);
    if (launched.reaches_shim)
        return launched;
    if (env_get(env, "HIPCXX"))
        return running(env, program_in(env, env_get(env, "HIPCXX")), "HIPCXX");
    const char *hipconfig = env_which(env, "hipconfig");
    struct strings question = strings_of(ARGS(hipconfig, "--hipclangpath"));
    if (hipconfig)
        for_each_string (dir, text_split(process_run(&question, env, PROBE_SECONDS).out.data, "\n"))
            if (is_program(path_join(dir, "clang++")))
                return running(env, path_join(dir, "clang++"), NULL);
    return running(env, env_which(env, "clang++"), NULL);
}

void find_clients(struct checkup *checkup)
{
    static const struct {
        const char *name;
        struct client (*find)(const struct strings *env);
    } clients[] = {{"PyTorch", pytorch}, {"CuPy", cupy}, {"TVM", tvm}, {"CMake", cmake}};
    struct strings inactive = {0};
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        struct client *client = alloc(sizeof *client);
        *client = clients[i].find(&checkup->env);
        client->name = clients[i].name;
        DL_APPEND(checkup->clients, client);
        if (client->reaches_shim)
            continue;
        struct client activated = clients[i].find(&checkup->activated);
        if (activated.reaches_shim)
            strings_add(&inactive, client->name);
        else if (activated.variable && checkup_compiler(checkup))
            checkup_add_warning(checkup,
                                format("%s leads %s past the shim.", activated.variable, client->name),
                                format("unset %s; " ACTIVATION_LINE, activated.variable));
    }
    if (inactive.count)
        checkup_add_warning(
            checkup,
            format("In this environment the shim is not reached by %s.%s", strings_join(&inactive, ", "),
                   checkup->needs_shim_always ? " Even the plainest builds may fail without it." : ""),
            ACTIVATION_LINE "  # or build under: hipshim run --");
    const char *preload = env_get(&checkup->env, "LD_PRELOAD");
    checkup->preloads_rtc = preload && strstr(preload, "libhipshim-rtc");
}

/* How CACHE comes to stand before the shim, or NULL. */
static const char *place_in_front(const struct strings *env, const char *cache)
{
    for_each_string (name, text_split("CMAKE_HIP_COMPILER_LAUNCHER CMAKE_CXX_COMPILER_LAUNCHER "
                                      "CMAKE_C_COMPILER_LAUNCHER HIPCC HIPCXX CXX CC",
                                      " ")) {
        struct strings words = text_split(env_get(env, name), " \t;");
        const char *file = words.count ? real_path(env_which(env, words.items[0])) : NULL;
        if (words.count && equal(base_name(file ? file : words.items[0]), cache))
            return name;
    }
    for_each_string (tool, text_split("hipcc amdclang++ clang++ c++ g++", " ")) {
        const char *path = env_which(env, tool), *file = real_path(path);
        if (file && equal(base_name(file), cache) && (equal(tool, "hipcc") || is_shim(env, path)))
            return path;
    }
    const char *prefix = env_get(env, "CCACHE_PREFIX");
    return equal(cache, "ccache") && prefix && strstr(prefix, "hipshim") ? "CCACHE_PREFIX" : NULL;
}

/* Its config files may say so too. */
static bool ccache_checks_fingerprint(const struct strings *env)
{
    const char *check = env_get(env, "CCACHE_COMPILERCHECK"), *ccache = env_which(env, "ccache");
    struct strings question = strings_of(ARGS(ccache, "--get-config", "compiler_check"));
    if (!check && ccache)
        check = process_run(&question, env, PROBE_SECONDS).out.data;
    return check && strstr(check, "hipshim fingerprint");
}

void check_caches(struct checkup *checkup)
{
    static const char warning[] =
        "%s stands in front of the shim (%s) and cannot see its settings, so it may serve objects that were "
        "built for other archs or under other rules.";
    const char *ccache = place_in_front(&checkup->env, "ccache"),
               *sccache = place_in_front(&checkup->env, "sccache");
    const char *check = env_get(&checkup->activated, "CCACHE_COMPILERCHECK");
    if (ccache && !ccache_checks_fingerprint(&checkup->env))
        checkup_add_warning(checkup, format(warning, "ccache", ccache),
                            check ? format("export CCACHE_COMPILERCHECK=%s", shell_quote(check))
                                  : ACTIVATION_LINE);
    if (sccache)
        checkup_add_warning(checkup, format(warning, "sccache", sccache),
                            format("export HIPSHIM_LAUNCHER=sccache  # and take it out of %s",
                                   *sccache == '/' ? "PATH" : sccache));
}
