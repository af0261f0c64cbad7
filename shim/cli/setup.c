#include "base/environment.h"
#include "base/files.h"
#include "cli/cli.h"
#include "reach/overlay.h"
#include "store/overlay_layout.h"

#include <stdio.h>

static int set_up(const struct strings *operands)
{
    (void)operands;
    struct strings env = env_current();
    struct rocm rocm = rocm_find(&env);
    puts(path_join(overlay_set_up(&rocm, &env), OVERLAY_BIN));
    return 0;
}

SUBCOMMAND(setup_command) = {
    .name = "setup",
    .operands = "",
    .summary = "Make the install's fixed overlay anew, after ROCm has changed",
    .run = set_up,
};
