#include "base/digest.h"
#include "base/environment.h"
#include "config/rule.h"
#include "store/cache.h"
#include "toolchain/query.h"
#include "toolchain/toolchain.h"

#include <unistd.h>

#define OLD_LIBRARY "libxml2.so.2"
#define NEW_LIBRARY "libxml2.so.16"

/* NULL unless the system has the new library without the old one. */
static const char *lone_new_library(void)
{
    static const char *const dirs[] = {"/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu",
                                       "/usr/lib64"};
    for (size_t i = 0; i < COUNT_OF(dirs); i++) {
        const char *library = path_join(dirs[i], NEW_LIBRARY);
        if (path_exists(library))
            return path_exists(path_join(dirs[i], OLD_LIBRARY)) ? NULL : library;
    }
    return NULL;
}

/* NULL for the distribution's own lld, which was built for the libraries that it has. */
static const char *foreign_lld(struct command *cmd)
{
    const char *lld = cmd->real;
    if (cmd->tool != TOOL_LLD)
        lld = command_emits_device_code(cmd) || command_links_hip(cmd) ? toolchain_of(cmd)->lld : NULL;
    lld = lld ? real_path(lld) : NULL;
    return lld && !matches_any(lld, "/usr/bin/* /usr/lib*") ? lld : NULL;
}

static const char *try_to_start(struct query *query, const void *lld)
{
    fact_depends_on(&query->fact, lld);
    fact_depends_on(&query->fact, "/etc/ld.so.cache");
    struct strings argv = strings_of(ARGS(lld, "-flavor", "gnu", "--version"));
    bool lacks = strstr(query_run(query, &argv, NULL).err.data, OLD_LIBRARY ": cannot open");
    query->fact.expires_soon = lacks;
    return lacks ? "lacks" : "has";
}

static bool lacks_old_library(const struct command *cmd, const char *lld, const char *search_path)
{
    struct query query = query_named(cmd, "lld-libxml2");
    fact_key(&query.fact, lld);
    fact_key(&query.fact, search_path);
    return equal(query_result(&query, try_to_start, lld), "lacks");
}

/* LLVM calls libxml2 only to merge the manifests of Windows programs, so its changed ABI is never used. */
static void supply_library(struct command *cmd)
{
    const char *library = lone_new_library(), *lld = library ? foreign_lld(cmd) : NULL;
    const char *search_path = env_get(&cmd->env, "LD_LIBRARY_PATH");
    search_path = search_path ? search_path : "";
    if (!lld || !lacks_old_library(cmd, lld, search_path))
        return;
    const char *dir =
        cache_dir(&cmd->env, format(CACHE_FILES "/libxml2-%s", digest(library, strlen(library))));
    const char *link = dir ? path_join(dir, OLD_LIBRARY) : NULL;
    if (!link || (symlink(library, link) != 0 && !same_file(link, library)))
        return;
    cache_mark_used(dir);
    command_setenv(cmd, "LD_LIBRARY_PATH", format("%s%s%s", search_path, *search_path ? ":" : "", dir));
}

RULE(lld_cannot_start) = {
    .id = "lld-cannot-start",
    .tools = TOOL_LLD | TOOL_HIP_COMPILERS,
    .apply = supply_library,
    .symptoms = SYMPTOMS("lld: error while loading shared libraries: " OLD_LIBRARY),
    .reason = "ROCm's lld needs " OLD_LIBRARY ", and this distribution has only " NEW_LIBRARY ".",
    .cure = "Lets lld load the new library under the old name. It never calls it for a Linux or GPU link.",
    .risk = "The loader warns that the library has no version information.",
    .link = "https://github.com/ROCm/legacy-rocm-build/issues/6046",
    .diagnosis.explains = "libxml2-missing compiler-crash",
    .diagnosis.only_if = "libxml2.so.16 is installed.",
    .diagnosis.otherwise = "Install libxml2.",
};
