#include "config/rule.h"
#include "objects/archive.h"

#include <elf.h>

/* hipcc does not know this spelling of -x, so it goes on naming the language of later sources. */
#define RESET "--language=none"

/* A source of an unknown kind, such as kernel.inc, may well rely on the language before it. */
static bool is_not_c_family(const char *path)
{
    if (matches_any(path, "*.o *.obj *.lo *.a *.so *.so.[0-9]* *.s *.S *.bc *.ll"))
        return true;
    struct bytes content = bytes_map(path);
    bool is_binary = bytes_start_with(content, ELFMAG) || is_archive(content);
    bytes_unmap(content);
    return is_binary;
}

static void reset_language(struct command *cmd)
{
    enum language stuck = LANGUAGE_NONE;
    if (!command_compiles_source(cmd) || cmd->outline.languages == 1U << LANGUAGE_HIP)
        return;
    for (size_t i = 0; i < cmd->argc; i++) {
        const struct arg *arg = &cmd->args[i];
        if (arg->option == OPT_LANGUAGE && hipcc_sees_language(arg->text))
            return; /* from here on the languages are the user's */
        if (arg->option == OPT_LANGUAGE)
            stuck = LANGUAGE_NONE;
        if (arg->role != ROLE_INPUT)
            continue;
        enum language forced = hipcc_language_of(cmd, arg->text);
        if (forced) {
            stuck = forced;
        } else if (stuck && is_not_c_family(arg->text)) {
            command_insert(cmd, i++, RESET);
            stuck = LANGUAGE_NONE;
        }
    }
}

RULE(hipcc_sticky_language) = {
    .id = "hipcc-sticky-language",
    .tools = TOOL_HIPCC,
    .apply = reset_language,
    .symptoms = SYMPTOMS(".o:1:1: error: expected", ".a:1:1: error: expected", ".so:1:1: error: expected",
                         "<U+007F>ELF", "!<arch>", ".{o,a,so}:*: error: source file is not valid UTF-8"),
    .reason = "The -x that hipcc puts before a source sticks to the objects and libraries after it.",
    .cure = "Resets the language before an object or library that follows a source.",
    .risk = "None known.",
};
