#include "tool/overlay/overlay.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "store/cache.h"
#include "store/install.h"
#include "store/overlay_layout.h"
#include "tool/overlay/fixed_overlay.h"
#include "tool/overlay/overlay_files.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <unistd.h>

const char *own_temporary_dir(const char *tmp)
{
    struct stat status;
    for_each_string (dir, dir_glob(tmp, "hipshim-overlays.*"))
        if (lstat(dir, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
            is_trusted(&status))
            return dir;
    return mkdtemp(path_join(tmp, "hipshim-overlays.XXXXXX"));
}

static bool can_run_programs_in(const char *dir)
{
    struct statvfs status;
    return statvfs(dir, &status) == 0 && !(status.f_flag & ST_NOEXEC);
}

/* Makefiles and hipcc split a path at blanks, and a build that root starts may continue as another user. */
static bool suits_every_build(const char *dir)
{
    struct stat status;
    if (!equal(shell_quote(dir), dir) || strchr(dir, ':'))
        return false;
    for (dir = real_path(dir); dir && geteuid() == 0 && !equal(dir, "/"); dir = dir_name(dir))
        if (stat(dir, &status) != 0 || !(status.st_mode & S_IXOTH))
            return false;
    return true;
}

static void let_others_pass(const char *dir)
{
    struct stat status;
    if (geteuid() == 0 && stat(dir, &status) == 0)
        chmod(dir, (status.st_mode & ALLPERMS) | S_IXGRP | S_IXOTH);
}

static const char *make_in(const char *dir, const struct plan_entry *plan)
{
    let_others_pass(dir);
    return overlay_make(plan, dir);
}

static const char *make_in_cache(const struct plan_entry *plan, const struct strings *env, bool is_choosy)
{
    const char *dir = cache_dir(env, CACHE_OVERLAYS);
    if (!dir || !can_run_programs_in(dir) || (is_choosy && !suits_every_build(dir_name(dir_name(dir)))))
        return NULL;
    let_others_pass(dir_name(dir));
    return make_in(dir, plan);
}

static const char *make_in_temporary_dir(const struct plan_entry *plan, const char *tmp, bool is_choosy)
{
    if (!can_run_programs_in(tmp) || (is_choosy && !suits_every_build(tmp)))
        return NULL;
    const char *dir = own_temporary_dir(tmp), *top = dir ? make_in(dir, plan) : NULL;
    int cause = errno;
    if (dir && !top)
        rmdir(dir);
    errno = cause;
    return top;
}

/* FALLBACK, which may be NULL, is better than a place that does not suit every build. */
static const char *make_for_user(const struct plan_entry *plan, const struct strings *env,
                                 const char *fallback)
{
    const char *tmp = is_dir(env_get(env, "TMPDIR")) ? absolute_path(env_get(env, "TMPDIR")) : "/tmp";
    const char *top = make_in_cache(plan, env, true);
    for_each_string (dir, strings_of((const char *[]){tmp, "/var/tmp", "/tmp", NULL}))
        top = top ? top : make_in_temporary_dir(plan, dir, true);
    top = top ? top : fallback;
    top = top ? top : make_in_cache(plan, env, false);
    top = top ? top : make_in_temporary_dir(plan, tmp, false);
    if (!top)
        fail(EXIT_FAILURE,
             "cannot make an overlay in the cache or a temporary folder: %s; "
             "set XDG_CACHE_HOME to a folder that you can write",
             strerror(errno));
    return top;
}

const char *overlay_make_for_user(const struct plan_entry *plan, const struct strings *env)
{
    return make_for_user(plan, env, NULL);
}

const char *overlay_for(const struct rocm *rocm, const struct strings *env)
{
    const char *fixed = fixed_overlay_matches(rocm, env) ? installed_path(FIXED_OVERLAY) : NULL;
    if (fixed && !strpbrk(fixed, " \t"))
        return fixed;
    return make_for_user(overlay_plan(rocm, env, dir_name(installed_path("bin"))), env, fixed);
}

const char *overlay_for_all_users(const struct rocm *rocm, const struct strings *env)
{
    const char *top = installed_path(FIXED_OVERLAY);
    if (!fixed_overlay_matches(rocm, env))
        fail(EXIT_FAILURE, "%s does not match this ROCm; run `hipshim setup` first", top);
    return top;
}
