#include "config/rule.h"

static bool could_count_link_flag(struct command *cmd)
{
    return (command_has(cmd, OPT_GENCO) || command_has(cmd, OPT_DEVICE_ONLY)) &&
           command_has_device_pass(cmd) && command_has(cmd, OPT_OUTPUT) && !command_has(cmd, OPT_COMPILE) &&
           !command_has(cmd, OPT_ASSEMBLY) && command_emits_device_code(cmd);
}

/* With a second input, -c would leave that out of the result. */
static void stop_before_link(struct command *cmd)
{
    size_t inputs = 0;
    for (size_t i = 0; i < cmd->count; i++)
        inputs += cmd->args[i].role == ROLE_INPUT;
    if (inputs == 1)
        command_add(cmd, "-c");
}

RULE(genco_link_input) = {
    .id = "genco-link-input",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = could_count_link_flag,
    .apply = stop_before_link,
    .triggers = SYMPTOMS("cannot specify -o when generating multiple output files"),
    .reason = "Older clang takes a linker flag, perhaps from a configuration file, for a second input of a "
              "compile for the device alone.",
    .cure = "Adds -c to a command with --genco or --cuda-device-only that has one input.",
    .risk = "None known. The flags are for the host's link, which such a command does not have.",
};
