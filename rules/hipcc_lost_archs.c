#include "archs.h"
#include "rule.h"
#include "toolchain.h"

/* hipcc passes archs on only if it has named HIP for a source itself, or the last -x that it knows is hip. */
static bool hipcc_expects_hip(const struct command *cmd)
{
    bool expects = false, guesses = true;
    for (size_t i = 0; i < cmd->argc; i++) {
        const struct arg *arg = &cmd->args[i];
        if (arg->option == OPT_LANGUAGE && hipcc_sees_language(arg->text)) {
            guesses = false;
            if (matches_any(command_value(cmd, i), "hip c c++"))
                expects = equal(command_value(cmd, i), "hip");
        } else if (arg->language && guesses) {
            expects |= hipcc_language_of(cmd, arg->text) == LANGUAGE_HIP;
        }
    }
    return expects;
}

static void keep_archs(struct command *cmd)
{
    if (!command_compiles_hip(cmd) || !command_has(cmd, OPT_LANGUAGE) || hipcc_expects_hip(cmd) ||
        !toolchain_of(cmd)->clang)
        return;
    for_each_string (id, arch_list_items(command_arch_variable(cmd)))
        command_add(cmd, "--offload-arch=%s", id);
    for (size_t i = 0; (i = command_find_arch_option(cmd, i)) < cmd->argc; i++) {
        if (cmd->args[i].option == OPT_AMDGPU_TARGET)
            command_replace(cmd, i, format("--offload-arch=%s", command_value(cmd, i)));
        command_shield(cmd, i);
    }
}

RULE(hipcc_lost_archs) = {
    .id = "hipcc-lost-archs",
    .phase = PHASE_DELIVERY,
    .tools = TOOL_HIPCC,
    .apply = keep_archs,
    .reason =
        "After an -x for another language hipcc silently drops the archs, though a HIP source needs them.",
    .cure = "Passes the archs to clang in a response file where hipcc would drop them.",
    .risk = "None known.",
};
