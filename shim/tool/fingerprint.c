#include "toolchain/fingerprint.h"
#include "base/environment.h"
#include "base/files.h"
#include "store/install.h"
#include "store/overlay_layout.h"
#include "tool/cli.h"
#include "toolchain/chain.h"
#include "wrapper/call.h"
#include "wrapper/entry/attach_copy.h"

#include <stdio.h>
#include <stdlib.h>

/* An overlay or an attached ROCm from before an upgrade still holds the old hipshim. */
static const char *shim_that_compiles(const char *compiler, const struct strings *env)
{
    const char *file = real_path(env_which(env, compiler));
    return file && (overlay_above(file) || is_attached_copy(file)) ? file : wrapper_binary();
}

static int print_fingerprint(const struct strings *operands)
{
    /* A ccache that the shim has started asks about the tool that the shim has just chosen. With the variable
     * set, the search would skip that tool. */
    unsetenv(CHAIN_VARIABLE);
    /* With `ccache hipshim exec hipcc`, the compiler that ccache names is hipshim itself. */
    bool is_named = operands->count && !equal(base_name(operands->items[0]), "hipshim");
    const char *compiler = is_named ? operands->items[0] : "hipcc";
    struct request request = request_as_typed((const char *[]){compiler, NULL});
    struct command *cmd = call_read(&request);
    fputs(fingerprint_text(cmd, shim_that_compiles(compiler, &cmd->env)), stdout);
    return 0;
}

SUBCOMMAND(fingerprint_command) = {
    .name = "fingerprint",
    .operands = "[COMPILER]",
    .summary = "Print what decides a compiler's output through the shim, for ccache",
    .is_hidden = true,
    .most_operands = 1,
    .run = print_fingerprint,
};
