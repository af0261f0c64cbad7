#include "config/rule.h"
#include "inspect/device/warp_build.h"
#include "inspect/links/rdc_objects.h"

/* include/hipshim/cuda/warp.h defines it in relocatable code. */
#define SYMBOL "hipshim_has_warps_of_32"

static void keep_loops_whole(struct command *cmd)
{
    if (!command_links_device_code(cmd) && !(command_links_hip(cmd) && rdc_objects(cmd)))
        return;
    for (size_t i = 0; i < cmd->count; i++)
        if (strstr(cmd->args[i].text, KEEP_LOOPS_WHOLE))
            return;
    const struct host_input *input = host_link_inputs(cmd);
    while (input && !bytes_find(input->content, SYMBOL))
        input = input->next;
    if (!input)
        return;
    command_add(cmd, "-mllvm");
    command_add(cmd, KEEP_LOOPS_WHOLE);
    command_because(cmd, "clang passes that option to the device link, and yet calls it unused.");
    command_add(cmd, "-Wno-unused-command-line-argument");
}

RULE(warp_link) = {
    .id = "warp-link",
    .tools = TOOL_HIP_COMPILERS,
    .apply = keep_loops_whole,
    .reason =
        "An object has hipshim's warp functions in relocatable device code, which the link optimizes again. "
        "That could split a loop by lane, so that the lanes of a warp no longer meet.",
    .cure = "Gives the device link the option with which warp-masks and nvcc have kept such loops whole.",
    .risk = "None known.",
};
