/* Warns of a compiler cache that runs before the shim, and so makes no direct hits. */
#include "base/environment.h"
#include "base/files.h"
#include "tool/doctor/checkup.h"
#include "toolchain/compiler_cache.h"
#include "toolchain/overlay_variables.h"
#include "toolchain/toolchain.h"

/* Whether PROGRAM is the shim, or hands its work to it. */
static bool leads_to_shim(const struct strings *env, const char *program)
{
    struct strings command = strings_of(ARGS(program));
    return reaches_shim(env, &command);
}

/* The variable or link that puts CACHE in front of the shim, or NULL. */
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
        if (file && equal(base_name(file), cache) && (equal(tool, "hipcc") || leads_to_shim(env, path)))
            return path;
    }
    const char *prefix = env_get(env, "CCACHE_PREFIX");
    return equal(cache, "ccache") && prefix && strstr(prefix, "hipshim") ? "CCACHE_PREFIX" : NULL;
}

void check_caches(struct checkup *checkup)
{
    static const char warning[] =
        "%s stands in front of the shim (%s) and cannot see its settings. It makes no direct hits%s.";
    if (is_intercepted(&checkup->env))
        return; /* the cache is then moved behind the shim */
    const char *ccache = place_in_front(&checkup->env, "ccache"),
               *sccache = place_in_front(&checkup->env, "sccache");
    const char *program = env_which(&checkup->env, "ccache"), *config = ccache_config(program, &checkup->env);
    const char *check = ccache_setting(config, "compiler_check");
    const char *fix = format("export CCACHE_COMPILERCHECK=%s", shell_quote(check_with_fingerprint(check)));
    if (ccache && !runs_fingerprint(check))
        checkup_add_warning(
            checkup,
            format(warning, "ccache", ccache, ", and none at all in depend mode or with CCACHE_PREFIX"), fix);
    if (!runs_fingerprint(check) && ccache_has_been_used(config) &&
        (checkup->attached_root || leads_to_shim(&checkup->env, "hipcc")))
        checkup_add_warning(checkup, OLD_OBJECTS_WARNING, fix);
    if (sccache)
        checkup_add_warning(checkup, format(warning, "sccache", sccache, ""),
                            format("export HIPSHIM_LAUNCHER=sccache  # and take it out of %s",
                                   *sccache == '/' ? "PATH" : sccache));
}
