/* Faults of device code at -O0, where nothing removes the code that cannot run. */
#include "config/rule.h"
#include "inspect/sources/mentions.h"

/* Without an -O, hipcc passes -O3 and clang does not optimize. */
static bool leaves_device_code_unoptimized(const struct command *cmd)
{
    const char *level = cmd->tool == TOOL_HIPCC ? "-O3" : "-O0";
    for_each_option (i, cmd, OPT_OPTIMIZE)
        if (cmd->args[i].pass != PASS_HOST)
            level = cmd->args[i].text;
    return equal(level, "-O0");
}

static bool is_unoptimized_link(struct command *cmd)
{
    return command_links_device_code(cmd) && leaves_device_code_unoptimized(cmd);
}

static bool could_keep_other_archs_code(struct command *cmd)
{
    if (!leaves_device_code_unoptimized(cmd))
        return false;
    return command_links_device_code(cmd) ||
           (command_has_device_pass(cmd) && command_emits_device_code(cmd) &&
            command_sources_mention(cmd, "__syncthreads_ __reduce_ __ockl_"));
}

/* Level 1 leaves the device library's dead branches. The functions of a -O0 compile are marked to stay as
 * they are. */
static void optimize_link(struct command *cmd)
{
    command_add(cmd, "-Xoffload-linker");
    command_add(cmd, "--lto-O2");
}

static void optimize_device_code(struct command *cmd)
{
    if (command_links_device_code(cmd)) {
        optimize_link(cmd);
    } else {
        /* clang 15 takes -O1 there for an option of clang-cl. The source must read as it does for the host.
         */
        for_each_string (flag, text_split("--optimize=1 -U__OPTIMIZE__ -D__NO_INLINE__", " ")) {
            command_add(cmd, "-Xarch_device");
            command_add(cmd, "%s", flag);
        }
    }
}

RULE(unoptimized_vote) = {
    .id = "unoptimized-vote",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = could_keep_other_archs_code,
    .apply = optimize_device_code,
    .symptoms = SYMPTOMS("Illegal instruction detected: Invalid dpp_ctrl value",
                         "Cannot select: intrinsic %llvm.amdgcn.permlanex16"),
    .reason = "At -O0, the device library keeps its code for both gfx9 and RDNA in functions such as "
              "__syncthreads_or, and each lacks instructions of the other.",
    .cure = "Adds -Xarch_device --optimize=1, or -Xoffload-linker --lto-O2 to a link with -fgpu-rdc. The "
            "host code stays at -O0, and the predefined macros stay those of -O0.",
    .risk = "A debugger shows less of that file's kernels, for all its archs.",
    .diagnosis.record = SYMPTOMS("command = -O0$"),
    .diagnosis.explains = "compiler-crash unoptimized-device-code instruction-not-on-gpu",
};

RULE(unoptimized_link) = {
    .id = "unoptimized-link",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = is_unoptimized_link,
    .apply = optimize_link,
    .symptoms = SYMPTOMS("Running pass 'Function register usage analysis' on module 'ld-temp.o'"),
    .reason = "LLVM 19 crashes in a link with -fgpu-rdc and -O0 if a device function that nothing uses calls "
              "another.",
    .cure = "Adds -Xoffload-linker --lto-O2, which removes such functions. The others stay unoptimized if "
            "they were compiled at -O0.",
    .risk = "A debugger cannot call the functions that are removed.",
    .diagnosis.near = SYMPTOMS("plugin-opt=O0$"),
    .diagnosis.explains = "compiler-crash",
};
