#include "toolchain/hipcc.h"

#include "command/classify.h"
#include "toolchain/toolchain.h"

#include <limits.h>

/* Linux takes 128 KiB in one argument. The rest is room for what hipcc adds. */
enum {
    SHELL_COMMAND_LIMIT = 120 << 10
};

bool hipcc_acts_on(const struct command *cmd, size_t index)
{
    const struct arg *arg = &cmd->args[index];
    switch (arg->role == ROLE_VALUE ? arg[-1].option : arg->option) {
    case OPT_NONE:
        return arg->language != LANGUAGE_NONE;
    case OPT_COMPILE:
    case OPT_PREPROCESS:
    case OPT_DEPENDENCIES_ONLY:
    case OPT_GENCO:
    case OPT_LANGUAGE:
    case OPT_OPTIMIZE:
    case OPT_OFFLOAD_ARCH:
    case OPT_AMDGPU_TARGET:
    case OPT_RDC:
    case OPT_NO_RDC:
    case OPT_CODE_OBJECT_VERSION:
    case OPT_ROCM_PATH:
    case OPT_HIP_PATH:
    case OPT_STDLIB:
    case OPT_HIPCC_OWN:
        return true;
    default:
        return false;
    }
}

static size_t characters_to_escape(const char *text)
{
    /* The range from + to 9 has , - . / and the digits. */
    static const bool is_plain[UCHAR_MAX + 1] = {
        ['a' ... 'z'] = true, ['A' ... 'Z'] = true, ['+' ... '9'] = true, ['_'] = true, ['='] = true};
    size_t count = 0;
    for (; *text; text++)
        count += !is_plain[(unsigned char)*text];
    return count;
}

/* That is how hipcc passes the output's name. A build that writes \$ has allowed for it already. */
static bool changes_in_double_quotes(const char *text)
{
    for (; (text = strpbrk(text, "$`\"\\")); text += 2)
        if (!after_prefix(text, "\\$"))
            return true;
    return false;
}

bool hipcc_mangles(struct command *cmd, size_t index)
{
    const struct arg *arg = &cmd->args[index];
    const char *text = arg->text;
    if (arg->language != LANGUAGE_NONE)
        return false; /* a source is of no use where hipcc cannot see it */
    if (arg->role == ROLE_VALUE && equal(arg[-1].text, "-o"))
        return changes_in_double_quotes(text);
    if (arg->role == ROLE_VALUE && *text != '-' && hipcc_language_of(cmd, text))
        return true; /* it is taken for a source, and gets an -x before it */
    const char *end = strchrnul(text, '\n');
    if (*end)
        return true;
    bool is_archive = end - text > 2 && (equal(end - 2, ".a") || equal(end - 3, ".lo"));
    /* Perl's hipcc runs ar on whatever ends like an archive, and passes it on unescaped. */
    return is_archive && characters_to_escape(text) && toolchain_of(cmd)->is_perl_hipcc;
}

bool is_too_long_for_a_shell(const struct command *cmd, bool with_response_files)
{
    size_t bytes = 0;
    for (size_t i = 0; i < cmd->argc && bytes <= SHELL_COMMAND_LIMIT; i++)
        if (with_response_files || cmd->args[i].origin != ORIGIN_RESPONSE_FILE)
            bytes += strlen(cmd->args[i].text) + 1;
    if (2 * bytes <= SHELL_COMMAND_LIMIT)
        return false;
    for (size_t i = 0; i < cmd->argc && bytes <= SHELL_COMMAND_LIMIT; i++)
        if (with_response_files || cmd->args[i].origin != ORIGIN_RESPONSE_FILE)
            bytes += characters_to_escape(cmd->args[i].text);
    return bytes > SHELL_COMMAND_LIMIT;
}
