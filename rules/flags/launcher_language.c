#include "base/files.h"
#include "config/rule.h"
#include "config/settings.h"
#include "toolchain/compiler_cache.h"

/* Only ccache hands on the command as it is. The others preprocess a source, or name its language, by its
 * suffix. */
static bool has_guessing_launcher(const struct command *cmd)
{
    struct strings words = text_split(cmd->settings->launcher, " \t");
    if (!words.count && cmd->cache)
        strings_add(&words, cmd->cache);
    for_each_string (word, words)
        if (is_launcher(word) && !equal(base_name(word), "ccache"))
            return true;
    return false;
}

static void name_language(struct command *cmd)
{
    if (cmd->outline.stage != STAGE_COMPILE || cmd->outline.languages != 1U << LANGUAGE_HIP ||
        command_has(cmd, OPT_LANGUAGE) || !has_guessing_launcher(cmd))
        return;
    for (size_t i = 0; i < cmd->argc; i++)
        if (cmd->args[i].role == ROLE_INPUT && !ends_with(cmd->args[i].text, ".hip")) {
            command_insert(cmd, 0, "hip");
            command_insert(cmd, 0, "-x");
            return;
        }
}

RULE(launcher_language) = {
    .id = "launcher-language",
    .tools = TOOL_HIPCC,
    .apply = name_language,
    .symptoms = SYMPTOMS("{warning,error}: 'device' attribute ignored"),
    .reason = "hipcc takes this source for HIP, but the launcher would have it compiled as C++ or CUDA.",
    .cure = "Says -x hip where sccache, distcc or icecc runs behind the shim.",
    .risk = "A launcher that does not know HIP runs the compile here, uncached.",
    .diagnosis.with = SYMPTOMS("{sccache,distcc,icecc}"),
};
