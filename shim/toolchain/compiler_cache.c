#include "toolchain/compiler_cache.h"

#include "base/digest.h"
#include "base/environment.h"
#include "base/files.h"
#include "base/process.h"
#include "store/install.h"

#define FINGERPRINT_ARGUMENTS " fingerprint %compiler%"

/* ccache splits the value at blanks and semicolons. The overlay has a hipshim for PATH to find. */
const char *fingerprint_program(void)
{
    const char *binary = installed_path("bin/hipshim");
    return strpbrk(binary, " \t\n;") || !is_program(binary) ? "hipshim" : binary;
}

const char *ccache_config(const char *ccache, const struct strings *env)
{
    struct strings query = strings_of((const char *[]){ccache, "-p", NULL});
    return ccache ? process_run(&query, env, PROBE_SECONDS).out.data : "";
}

const char *ccache_setting(const char *config, const char *key)
{
    const char *value = text_between(config, format(") %s = ", key), "\n");
    return value ? value : "";
}

const char *cache_config(const char *cache, const struct strings *env)
{
    return cache && equal(base_name(cache), "ccache") ? ccache_config(cache, env) : "";
}

bool ccache_has_been_used(const char *config)
{
    const char *dir = ccache_setting(config, "cache_dir");
    return *dir && dir_glob(dir, "[0-9a-f]").count;
}

const char *check_with_fingerprint(const char *own)
{
    struct strings commands = {0};
    strings_add(&commands, format("%s%s", fingerprint_program(), FINGERPRINT_ARGUMENTS));
    /* What the user's own check tells apart must stay apart. */
    if (after_prefix(own, "string:"))
        own = format("echo %s", digest(own, strlen(own)));
    if (equal(own, "content"))
        own = "cksum %compiler%";
    for_each_string (command, text_split(own, ";"))
        if (!matches_any(command, "mtime none") && !ends_with(command, FINGERPRINT_ARGUMENTS))
            strings_add(&commands, command);
    return strings_join(&commands, ";");
}

const char *ccache_compiler_check(const char *config, const struct strings *env)
{
    const char *own = env_get(env, "CCACHE_COMPILERCHECK");
    return check_with_fingerprint(own ? own : ccache_setting(config, "compiler_check"));
}

bool runs_fingerprint(const char *check)
{
    return check && !after_prefix(check, "string:") && strstr(check, "hipshim fingerprint");
}

static bool has_name_among(const char *path, const char *const *names)
{
    while (path && *names && !equal(base_name(path), *names))
        names++;
    return path && *names;
}

bool is_compiler_cache(const char *path)
{
    return has_name_among(path, (const char *[]){COMPILER_CACHE_NAMES, NULL});
}

bool is_launcher(const char *path)
{
    return has_name_among(path, (const char *[]){LAUNCHER_NAMES, NULL});
}
