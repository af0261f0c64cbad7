#include "base/message.h"
#include "config/rule.h"
#include "config/settings.h"
#include "toolchain/calling_cache.h"
#include "toolchain/toolchain.h"

enum {
    NAMED_BY_BUILD = 1,
    NAMED_BY_SCCACHE = 2,
};

static unsigned who_named_language(const struct command *cmd, const struct strings *arguments)
{
    const struct command *typed =
        command_read(cmd->tool, cmd->name, cmd->real, arguments->items, &(struct strings){0}, cmd->settings);
    struct strings words = command_argv(typed);
    if (!strings_has(&words, cmd->args[cmd->argc - 1].text)) /* sccache puts the source last */
        return 0;
    return command_has(typed, OPT_LANGUAGE) ? NAMED_BY_BUILD : NAMED_BY_SCCACHE;
}

/* The server's command is the same either way, but the client that waits for it still has the build's. */
static unsigned ask_clients(const struct command *cmd)
{
    size_t count;
    const struct calling_cache *clients = sccache_clients(&cmd->env, &count);
    unsigned named = 0;
    for (size_t i = 0; i < count; i++)
        named |= who_named_language(cmd, &clients[i].arguments);
    return named;
}

static void drop_guessed_language(struct command *cmd)
{
    if (cmd->argc < 3 || !equal(cmd->args[0].text, "-x") || !matches_any(cmd->args[1].text, "c++ cu cuda"))
        return;
    struct calling_cache cache = calling_cache(&cmd->env);
    if (cache.kind != SCCACHE || toolchain_of(cmd)->is_nvidia)
        return;
    unsigned named = cache.arguments.count ? who_named_language(cmd, &cache.arguments) : ask_clients(cmd);
    if (named == NAMED_BY_SCCACHE)
        command_drop_option(cmd, 0);
    else if (named != NAMED_BY_BUILD && !cache.arguments.count && cmd->settings->mode != MODE_AUDIT)
        fail(EXIT_USAGE,
             "cannot tell whether sccache or the build gave hipcc -x %s, with which %s would lose its device "
             "code; set HIPSHIM_LAUNCHER=sccache and call hipcc directly",
             cmd->args[1].text, cmd->args[cmd->argc - 1].text);
}

RULE(sccache_language) = {
    .id = "sccache-language",
    .tools = TOOL_HIPCC,
    .apply = drop_guessed_language,
    .reason = "sccache runs before the shim, and has named a language for a source that hipcc takes for HIP.",
    .cure = "Drops a -x that is not in the command that the build gave to sccache.",
    .risk = "If that command cannot be seen, as with a server in another container, the compile fails and "
            "says so.",
};
