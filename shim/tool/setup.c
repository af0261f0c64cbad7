#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "store/install.h"
#include "store/overlay_layout.h"
#include "tool/cli.h"
#include "tool/overlay/overlay.h"
#include "tool/overlay/overlay_files.h"

#include <stdio.h>
#include <stdlib.h>

static int removes;

static void remove_fixed_overlay(void)
{
    const char *top = installed_path(FIXED_OVERLAY);
    overlay_retire(path_join(dir_name(top), ".staging"), top);
    if (overlay_remove_own_files(top))
        return;
    if (overlay_files_in(top).own.count)
        fail(EXIT_FAILURE, "cannot remove %s; run as the user who installed hipshim", top);
    say("warning: %s is kept, because it holds files that hipshim did not make", top);
}

static int set_up(const struct strings *operands)
{
    (void)operands;
    if (removes) {
        remove_fixed_overlay();
        return 0;
    }
    struct strings env = env_current();
    struct rocm rocm = rocm_find(&env);
    puts(path_join(overlay_set_up(&rocm, &env), OVERLAY_BIN));
    return 0;
}

static const struct poptOption options[] = {
    {"remove", 0, POPT_ARG_NONE, &removes, 0, "remove it instead, except files that hipshim did not make",
     NULL},
    POPT_TABLEEND,
};

SUBCOMMAND(setup_command) = {
    .name = "setup",
    .operands = "",
    .summary = "Update the install's fixed overlay, after ROCm has changed",
    .options = options,
    .run = set_up,
};
