#include "base/environment.h"
#include "base/files.h"
#include "store/install.h"
#include "store/overlay_layout.h"
#include "tool/cli.h"
#include "tool/overlay/fixed_overlay.h"

#include <stdio.h>

static int removes;

static int set_up(const struct strings *operands)
{
    (void)operands;
    if (removes) {
        fixed_overlay_remove();
        return 0;
    }
    struct strings env = env_current();
    struct rocm rocm = rocm_find(&env);
    fixed_overlay_set_up(&rocm, &env);
    puts(installed_path(FIXED_OVERLAY "/" OVERLAY_BIN));
    return 0;
}

static const struct poptOption options[] = {
    {"remove", 0, POPT_ARG_NONE, &removes, 0,
     "remove the install's overlays instead, except files that hipshim did not make", NULL},
    POPT_TABLEEND,
};

SUBCOMMAND(setup_command) = {
    .name = "setup",
    .operands = "",
    .summary = "Make the fixed overlay match the present ROCm",
    .is_hidden = true,
    .options = options,
    .run = set_up,
};
