#include "config/rule.h"
#include "inspect/links/linker_choice.h"

/* The option is the same whether it goes to lld directly, by -Wl, or by -Xlinker. */
static bool could_name_missing_symbol(struct command *cmd)
{
    if (!command_may_link_with_lld(cmd))
        return false;
    bool has_script = false;
    for (size_t i = 0; i < cmd->count; i++) {
        const char *text = cmd->args[i].text;
        if (*text != '-')
            continue;
        if (strstr(text, "-no-undefined-version"))
            return false;
        has_script |= strstr(text, "-version-script") != NULL;
    }
    return has_script;
}

static void allow_missing_symbols(struct command *cmd)
{
    command_add(cmd, "%s--undefined-version", cmd->tool == TOOL_LLD ? "" : "-Wl,");
}

RULE(version_script) = {
    .id = "version-script",
    .tools = TOOL_COMPILERS | TOOL_LLD,
    .could_need = could_name_missing_symbol,
    .apply = allow_missing_symbols,
    .symptoms = SYMPTOMS("version script assignment of '*' to symbol '*' failed: symbol not defined"),
    .reason = "A version script names a symbol that is not defined, which lld refuses since release 16.",
    .cure = "Adds --undefined-version, unless the command asks for the opposite.",
    .risk = "As with GNU ld, a misspelled name in the script goes unnoticed.",
};
