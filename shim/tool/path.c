#include "base/environment.h"
#include "base/files.h"
#include "store/overlay_layout.h"
#include "tool/cli.h"
#include "tool/overlay/overlay.h"

#include <stdio.h>

static int print_path(const struct strings *operands)
{
    (void)operands;
    struct strings env = env_current();
    struct rocm rocm = rocm_find(&env);
    puts(path_join(overlay_for(&rocm, &env), OVERLAY_BIN));
    return 0;
}

SUBCOMMAND(path_command) = {
    .name = "path",
    .operands = "",
    .summary = "Print a folder to put first on PATH, where `hipshim run` cannot be used",
    .run = print_path,
};
