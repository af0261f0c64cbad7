#include "tool/overlay/fixed_overlay.h"

#include "base/files.h"
#include "base/message.h"
#include "base/process.h"
#include "store/install.h"
#include "store/overlay_layout.h"
#include "tool/overlay/overlay_files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The links are relative, so that the install can be moved. */
#define OVERLAYS "overlays"
#define LINK_TO_INSTALL "../../../.."

enum {
    MOVE_SECONDS = 600
};

bool fixed_overlay_matches(const struct rocm *rocm, const struct strings *env)
{
    return overlay_matches(overlay_plan(rocm, env, LINK_TO_INSTALL), installed_path(FIXED_OVERLAY));
}

static bool is_real_folder(const char *path)
{
    return is_dir(path) && !link_target(path);
}

/* It may hold a user's files. mv can also move a folder of an image's lower layer, which rename() cannot. */
static void move_aside(const char *folder, const struct strings *env)
{
    const char *place = format("%s.old", folder);
    for (int number = 2; path_exists(place); number++)
        place = format("%s.old-%d", folder, number);
    struct strings move = strings_of((const char *[]){"/bin/mv", folder, place, NULL});
    struct process_result result = process_run(&move, env, MOVE_SECONDS);
    if (result.status != 0 || result.unknown)
        fail(EXIT_FAILURE, "cannot move %s aside: %s", folder,
             result.unknown ? result.unknown : text_trim(result.err.data));
    say("the folder %s is now %s; delete it once you have taken out any files of your own", folder, place);
}

const char *overlay_make_in_install(const struct plan_entry *plan)
{
    const char *above = dir_name(installed_path(FIXED_OVERLAY)), *dir = path_join(above, OVERLAYS);
    bool has_dir = make_dirs(above, 0755) && (make_open_dir(dir) || errno == EEXIST);
    const char *top = has_dir ? overlay_make(plan, dir) : NULL;
    if (!top)
        fail(EXIT_FAILURE, "cannot make an overlay in %s: %s", dir, strerror(errno));
    return top;
}

void fixed_overlay_set_up(const struct rocm *rocm, const struct strings *env)
{
    const char *link = installed_path(FIXED_OVERLAY);
    const struct plan_entry *plan = overlay_plan(rocm, env, LINK_TO_INSTALL);
    if (overlay_matches(plan, link))
        return;
    const char *top = overlay_make_in_install(plan);
    if (is_real_folder(link))
        move_aside(link, env);
    /* A running build sees the old overlay or the new one, and never a gap. */
    const char *new_link = format("%s.new-%d", link, getpid());
    if (symlink(path_join(OVERLAYS, base_name(top)), new_link) != 0 || rename(new_link, link) != 0)
        fail(EXIT_FAILURE, "cannot make the link %s: %s", link, strerror(errno));
}

void fixed_overlay_remove(void)
{
    const char *link = installed_path(FIXED_OVERLAY), *dir = path_join(dir_name(link), OVERLAYS);
    if (is_real_folder(link))
        say("warning: %s is kept, because it is a folder that may hold files of yours", link);
    else if (link_target(link) && unlink(link) != 0)
        fail(EXIT_FAILURE, "cannot remove %s; run as the user who installed hipshim", link);
    if (!overlay_remove_all(dir))
        say("warning: %s is kept, because it holds files that hipshim did not make", dir);
}
