#include "base/environment.h"
#include "base/files.h"
#include "config/rule.h"
#include "config/settings.h"
#include "toolchain/compiler_cache.h"

enum {
    LARGEST_SCRIPT = 1 << 20
};

static bool runs_other_launcher(const char *program, const struct strings *env)
{
    struct buffer script = {0};
    const char *path = env_which(env, program);
    if (is_script(path))
        read_file(path, LARGEST_SCRIPT, &script);
    for_each_string (word, text_split(format("%s %s", program, buffer_text(&script)), " \t\n\"';"))
        if (is_launcher(word) && !equal(base_name(word), "ccache"))
            return true;
    return false;
}

/* Only ccache is known to hand on the command as it is. The others preprocess a source, or name its language,
 * by its suffix. ccache's own prefix is there without hipshim too, so a harmless one must not change the
 * object. */
static bool has_guessing_launcher(const struct command *cmd)
{
    const char *launcher = cmd->settings->launcher ? cmd->settings->launcher : cmd->cache;
    if (!launcher || !equal(base_name(launcher), "ccache"))
        return launcher;
    const char *config = cache_config(env_which(&cmd->env, launcher), &cmd->env);
    for_each_string (word, text_split(ccache_setting(config, "prefix_command"), " \t"))
        if (runs_other_launcher(word, &cmd->env))
            return true;
    return false;
}

static bool has_source_of_other_suffix(const struct command *cmd)
{
    for (size_t i = 0; i < cmd->argc; i++)
        if (cmd->args[i].role == ROLE_INPUT && !ends_with(cmd->args[i].text, ".hip"))
            return true;
    return false;
}

static void name_language(struct command *cmd)
{
    if (cmd->outline.stage != STAGE_COMPILE || cmd->outline.languages != 1U << LANGUAGE_HIP ||
        command_has(cmd, OPT_LANGUAGE) || !has_source_of_other_suffix(cmd) || !has_guessing_launcher(cmd))
        return;
    command_insert(cmd, 0, "hip");
    command_insert(cmd, 0, "-x");
}

RULE(launcher_language) = {
    .id = "launcher-language",
    .tools = TOOL_HIPCC,
    .apply = name_language,
    .symptoms = SYMPTOMS("{warning,error}: 'device' attribute ignored"),
    .reason = "hipcc takes this source for HIP, but the launcher could have it compiled as C++ or CUDA.",
    .cure = "Says -x hip where a launcher other than ccache runs behind the shim, or where ccache's prefix "
            "runs sccache, distcc or icecc.",
    .risk = "A launcher that does not know HIP runs the compile here, uncached.",
    .diagnosis.with = SYMPTOMS("{sccache,distcc,icecc}"),
};
