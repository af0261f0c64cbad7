#include "base/environment.h"
#include "base/message.h"
#include "cli/cli.h"
#include "config/settings.h"
#include "reach/activation.h"

#include <stdio.h>

enum {
    FORMAT_SH,
    FORMAT_FISH,
    FORMAT_DOCKER
};
static const char *const format_names[] = {"sh", "fish", "docker", NULL};

static int with_rtc;
static char *format_name;

static const char *backslashed(const char *text, const char *special)
{
    struct buffer escaped = {0};
    for (; *text; text++)
        buffer_printf(&escaped, strchr(special, *text) ? "\\%c" : "%c", *text);
    return buffer_text(&escaped);
}

/* fish keeps PATH as a list, which it splits at colons by itself. */
static const char *assignment(unsigned syntax, const char *name, const char *value)
{
    if (syntax == FORMAT_SH)
        return format("export %s=%s", name, shell_quote(value));
    if (syntax == FORMAT_FISH)
        return format("set -gx %s '%s';", name, backslashed(value, "\\'"));
    if (strpbrk(value, "\r\n"))
        fail(EXIT_USAGE, "%s has a line break, which a Dockerfile cannot hold", name);
    return format("ENV %s=\"%s\"", name, backslashed(value, "\\\"$"));
}

static int print_env(const struct strings *operands)
{
    (void)operands;
    unsigned syntax = format_name ? require_word(format_name, format_names, "--format") : FORMAT_SH;
    struct strings env = env_current(), lines = {0};
    for_each_string (entry, activation_variables(&env, with_rtc))
        strings_add(&lines,
                    assignment(syntax, text_copy(entry, strcspn(entry, "=")), strchr(entry, '=') + 1));
    puts(strings_join(&lines, "\n"));
    return 0;
}

static const struct poptOption options[] = {
    {"rtc", 0, POPT_ARG_NONE, &with_rtc, 0, "also cure hipRTC's run-time compiles", NULL},
    {"format", 0, POPT_ARG_STRING, &format_name, 0, "the syntax to print (default: sh)", "sh|fish|docker"},
    POPT_TABLEEND,
};

SUBCOMMAND(env_command) = {
    .name = "env",
    .operands = "",
    .summary = "Print the settings that lead every build system to the shim",
    .options = options,
    .run = print_env,
};
