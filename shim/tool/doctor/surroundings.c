/* What can go wrong around the shim without any build noticing: the attach, and the log. */
#include "base/environment.h"
#include "base/files.h"
#include "engine/log.h"
#include "store/attached.h"
#include "store/layouts.h"
#include "tool/attach/attach.h"
#include "tool/attach/attach_changes.h"
#include "tool/attach/attach_plan.h"
#include "tool/doctor/checkup.h"
#include "toolchain/overlay_variables.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static const char *attach_line(const char *root)
{
    return format("hipshim attach --root %s", shell_quote(root));
}

/* AMD's packages install each release in a folder of its own, and then point /opt/rocm at it. */
static void check_earlier_release(struct checkup *checkup, const char *root)
{
    struct strings states = dir_glob("/opt", "rocm-*/" ATTACH_STATE_DIR);
    strings_append(&states, dir_glob(STANDARD_ROCM_ROOT, "core-*/" ATTACH_STATE_DIR).items);
    for_each_string (state, states)
        if (same_file(path_join(root, "bin"), STANDARD_ROCM_ROOT "/bin")) {
            checkup_add_warning(checkup,
                                format("%s is attached, but builds now use %s, which is not.",
                                       real_path(dir_name(state)), root),
                                attach_line(root));
            return;
        }
}

static void check_lost_tools(struct checkup *checkup)
{
    struct strings lost = lost_tools("/");
    if (lost.count)
        checkup_add_warning(checkup,
                            format("These tools were deleted while attached, so dpkg installs them under "
                                   "another name only: %s.",
                                   strings_join(&lost, ", ")),
                            "hipshim detach --lost");
}

void check_attachment(struct checkup *checkup)
{
    check_lost_tools(checkup);
    const char *root = attach_root_of(checkup->rocm.root);
    if (!root)
        return;
    struct attachment attachment = attachment_of(root, &checkup->env);
    checkup->attached_root = attachment.exists ? root : NULL;
    if (!attachment.exists)
        check_earlier_release(checkup, root);
    if (attachment.undone.count) {
        /* Whoever attached counts on it, so this is an error unless another way in catches these calls. */
        (is_intercepted(&checkup->env) ? checkup_add_warning : checkup_add_error)(
            checkup,
            format("%s was attached, but an upgrade has undone that for %s.", root,
                   strings_join(&attachment.undone, ", ")),
            attach_line(root));
    } else if (attachment.is_outdated) {
        checkup_add_warning(
            checkup, format("%s was attached by another build of hipshim, and builds run that one.", root),
            attach_line(root));
    }
}

/* 0, or the errno. Only a real write shows a full disk, or a folder such as /proc in which root can make
 * nothing. */
static int try_new_file_near(const char *path)
{
    const char *dir = dir_name(absolute_path(path));
    while (!path_exists(dir) && errno == ENOENT && !link_target(dir))
        dir = dir_name(dir);
    char *trial = path_join(dir, ".hipshim-doctor.XXXXXX");
    int fd = mkostemp(trial, O_CLOEXEC);
    if (fd < 0)
        return errno;
    unlink(trial);
    int error = write_quietly(fd, "\n", 1) == 1 ? 0 : errno;
    close(fd);
    return error;
}

/* 0, or the errno that writing a record would give. It leaves the log as it is. */
static int log_error(const char *path)
{
    int fd = open(path, O_WRONLY | O_APPEND | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd < 0)
        return errno == ENOENT ? try_new_file_near(path) : errno;
    struct stat status;
    int error = write_quietly(fd, "", 0) == 0 ? 0 : errno;
    bool is_file = fstat(fd, &status) == 0 && S_ISREG(status.st_mode);
    close(fd);
    int room = is_file ? try_new_file_near(path) : 0;
    return room == ENOSPC || room == EDQUOT ? room : error;
}

void check_log(struct checkup *checkup)
{
    static const char fix[] = "export HIPSHIM_LOG=\"$(mktemp)\"  # or any file that you can write";
    const char *path = log_path(checkup->settings, &checkup->env);
    int error = path ? log_error(path) : 0;
    if (error)
        checkup_add_warning(checkup,
                            format("The log, %s, cannot be written: %s. Changes are made, but not recorded.",
                                   path, strerror(error)),
                            fix);
    else if (!path && !checkup->settings->log)
        checkup_add_warning(
            checkup, "There is no log, because HOME is not set. Changes are made, but not recorded.", fix);
}
