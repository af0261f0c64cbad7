#include "tool/activation/preloading.h"

#include "base/digest.h"
#include "base/environment.h"
#include "base/message.h"
#include "preload/protocol.h"
#include "store/cache.h"
#include "store/install.h"
#include "tool/overlay/overlay.h"
#include "toolchain/overlay_variables.h"

#include <unistd.h>

#define RTC_LIBRARY "libhipshim-rtc.so"

/* make/preload.mk explains the token. The braces make it harmless if a Makefile or a shell expands it. */
#ifdef __x86_64__
#define EXEC_LIBRARY_FOLDER "/" PRELOAD_FOLDER "/${PLATFORM}"
#else
#define EXEC_LIBRARY_FOLDER "/" PRELOAD_FOLDER
#endif

/* LD_PRELOAD has no quoting, and the loader expands $ in it. Such a folder needs a link with a plain name. */
static const char *plain_name_for(const char *dir, const struct strings *env, bool for_other_users)
{
    static const char special[] = " :$";
    if (!strpbrk(dir, special))
        return dir;
    if (for_other_users)
        return NULL;
    const char *links = cache_dir(env, "preload"), *tmp = env_get(env, "TMPDIR");
    if (!links || strpbrk(links, special))
        links = own_temporary_dir(is_dir(tmp) && !strpbrk(tmp, special) ? absolute_path(tmp) : "/tmp");
    const char *link = links && !strpbrk(links, special) ? path_join(links, digest(dir, strlen(dir))) : NULL;
    return link && (symlink(dir, link) == 0 || same_file(link, dir)) ? link : NULL;
}

/* The entry for LD_PRELOAD. LD_LIBRARY_PATH allows blanks, but scripts overwrite it, so it is second choice.
 */
static const char *entry_for(const char *subfolder, const char *name, struct strings *env,
                             bool for_other_users)
{
    const char *top = installed_path("lib/hipshim"), *plain = plain_name_for(top, env, for_other_users);
    if (plain)
        return format("%s%s/%s", plain, subfolder, name);
    if (strpbrk(top, ":;$"))
        fail(EXIT_USAGE, "%s/%s cannot be preloaded from such a path; set XDG_CACHE_HOME to a plainer one",
             top, name);
    const char *dir = format("%s%s", top, subfolder), *path = env_get(env, "LD_LIBRARY_PATH");
    struct strings dirs = text_split(path, ":");
    if (!strings_has(&dirs, dir))
        env_set(env, "LD_LIBRARY_PATH", path ? format("%s:%s", path, dir) : dir);
    return name;
}

/* Last, so that every other preload sees a call as the build made it. */
void preload_exec_library(struct strings *env, bool for_other_users)
{
    const char *library = installed_path("lib/hipshim/" PRELOAD_FOLDER "/" EXEC_LIBRARY);
    if (!path_exists(library))
        fail(EXIT_USAGE, "%s is missing; install hipshim again, or use --overlay", library);
    struct strings preloads = preloads_except(env, EXEC_LIBRARY);
    strings_add(&preloads, entry_for(EXEC_LIBRARY_FOLDER, EXEC_LIBRARY, env, for_other_users));
    env_set(env, "LD_PRELOAD", strings_join(&preloads, ":"));
}

/* Before the other preloads, except a sanitizer's runtime, which insists on being first. */
void preload_rtc_library(struct strings *env, bool for_other_users)
{
    struct strings first = {0}, rest = {0};
    for_each_string (other, preloads_except(env, RTC_LIBRARY))
        strings_add(matches_any(base_name(other), "lib*san.so* libclang_rt.*") ? &first : &rest, other);
    strings_add(&first, entry_for("", RTC_LIBRARY, env, for_other_users));
    strings_append(&first, rest.items);
    env_set(env, "LD_PRELOAD", strings_join(&first, ":"));
}
