#include "command/openmp.h"
#include "config/rule.h"
#include "inspect/archs.h"
#include "toolchain/toolchain.h"

/* hipcc passes archs on only if it has named HIP for a source itself, or the last -x that it knows is hip.
 * It takes `-` for an option, and so sees no source in it. */
static bool hipcc_expects_hip(const struct command *cmd)
{
    bool expects = false, guesses = true, sees_source = false;
    for (size_t i = 0; i < cmd->argc; i++) {
        const struct arg *arg = &cmd->args[i];
        sees_source |= arg->language && !equal(arg->text, "-");
        if (arg->option == OPT_LANGUAGE && hipcc_sees_language(arg->text)) {
            guesses = false;
            if (matches_any(command_value(cmd, i), "hip c c++"))
                expects = equal(command_value(cmd, i), "hip");
        } else if (arg->language && guesses) {
            expects |= hipcc_language_of(cmd, arg->text) == LANGUAGE_HIP;
        }
    }
    return expects && sees_source;
}

/* hipcc does not know --language, so for it the last -x is then hip. */
static void hide_languages_after_hip(struct command *cmd)
{
    bool after_hip = false;
    for_each_option (i, cmd, OPT_LANGUAGE) {
        if (i >= cmd->argc || !hipcc_sees_language(cmd->args[i].text))
            continue;
        const char *language = command_value(cmd, i);
        if (equal(language, "hip")) {
            after_hip = true;
        } else if (after_hip) {
            if (cmd->args[i].values)
                command_drop(cmd, i);
            command_replace(cmd, i, format("--language=%s", language));
        }
    }
}

static void pass_archs_by_hipcc(struct command *cmd)
{
    for_each_string (id, arch_list_items(command_arch_variable(cmd)))
        command_add(cmd, "--offload-arch=%s", id);
    for (size_t i = 0; (i = command_find_arch_option(cmd, i)) < cmd->argc; i++) {
        struct strings ids = arch_list_items(command_value(cmd, i));
        if (ids.count > 1 || (ids.count && cmd->args[i].option == OPT_AMDGPU_TARGET))
            command_respell_archs(cmd, i, &ids);
        command_shield(cmd, i);
    }
}

static void keep_archs(struct command *cmd)
{
    if (command_takes_openmp_archs(cmd)) {
        command_because(cmd, "hipcc silently drops the archs of an OpenMP offload compile.");
        pass_archs_by_hipcc(cmd);
        return;
    }
    bool could_lose = command_has(cmd, OPT_LANGUAGE) || command_has(cmd, OPT_STDPAR);
    if (!command_compiles_hip(cmd) || !could_lose || hipcc_expects_hip(cmd) || !toolchain_of(cmd)->clang)
        return;
    hide_languages_after_hip(cmd);
    if (!hipcc_expects_hip(cmd))
        pass_archs_by_hipcc(cmd);
}

RULE(hipcc_lost_archs) = {
    .id = "hipcc-lost-archs",
    .tools = TOOL_HIPCC,
    .apply = keep_archs,
    .reason =
        "hipcc silently drops the archs of a HIP source on stdin, or before an -x for another language.",
    .cure = "Hides that -x from hipcc, or else passes the archs to clang in a response file.",
    .risk = "None known.",
};
