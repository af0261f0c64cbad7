#include "config/rule.h"
#include "toolchain/enumerator.h"
#include "toolchain/hipcc.h"
#include "toolchain/toolchain.h"

static bool has_bytes_past_ascii(const char *text)
{
    while (*text && !(*text & 0x80))
        text++;
    return *text;
}

static bool must_not_hide(struct command *cmd, size_t index)
{
    const struct arg *arg = &cmd->args[index];
    /* Not seeing any arch, hipcc would add its own. Those of a target list are meant to be built. */
    if (arg->option == OPT_OFFLOAD_ARCH)
        return command_getenv(cmd, HIPCC_ARCH_VARIABLE) ||
               (gpus_present().count && !equal(command_wanted_archs(cmd).source, ENUMERATOR_SOURCE));
    if (arg->option == OPT_OPTIMIZE || arg->option == OPT_STDLIB || arg->option == OPT_CODE_OBJECT_VERSION)
        return false; /* clang gets them last, so they count anyway */
    /* Perl's hipcc copies the file through a lossy decoding, and hands lines that name objects to a shell. */
    if (toolchain_of(cmd)->is_perl_hipcc && has_bytes_past_ascii(arg->text))
        return true;
    return hipcc_acts_on(cmd, index) ||
           (toolchain_of(cmd)->is_perl_hipcc && arg->role == ROLE_INPUT && strpbrk(arg->text, " $'\"\\()&;"));
}

static void expose_compile(struct command *cmd)
{
    if (!cmd->response_files || !toolchain_of(cmd)->clang)
        return;
    for (size_t i = 0; i < cmd->argc; i++)
        if (cmd->args[i].origin == ORIGIN_RESPONSE_FILE && must_not_hide(cmd, i)) {
            command_expand_response_files(cmd, i);
            return;
        }
}

RULE(hipcc_response_file) = {
    .id = "hipcc-response-file",
    .tools = TOOL_HIPCC,
    .opens_response_files = true,
    .apply = expose_compile,
    .reason = "hipcc does not look into response files, so it misses the sources, archs and -c in them.",
    .cure = "Expands a response file that hides what hipcc has to see.",
    .risk = "A .cpp file in it is now compiled as HIP, as it would be on the command line.",
};
