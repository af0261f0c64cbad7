#include "base/environment.h"
#include "base/message.h"
#include "config/settings.h"
#include "tool/activation_options.h"
#include "tool/cli.h"
#include "wrapper/variable_log.h"

#include <stdio.h>

enum {
    FORMAT_SH,
    FORMAT_FISH,
    FORMAT_DOCKER,
    FORMAT_MODULEFILE
};
static const char *const format_names[] = {"sh", "fish", "docker", "modulefile", NULL};

static int flags;
static char *format_name;

static const char *backslashed(const char *text, const char *special)
{
    struct buffer escaped = {0};
    for (; *text; text++)
        buffer_printf(&escaped, strchr(special, *text) ? "\\%c" : "%c", *text);
    return buffer_text(&escaped);
}

/* Both Environment Modules and Lmod read Tcl. */
static const char *tcl_word(const char *name, const char *text)
{
    if (strpbrk(text, "\r\n"))
        fail(EXIT_USAGE, "%s has a line break, which a modulefile cannot hold", name);
    return format("\"%s\"", backslashed(text, "\\\"$[]{}"));
}

/* A module is loaded into other users' shells, so it adds hipshim's items to a list and leaves the rest. */
static const char *module_list_commands(const char *name, const char *value, const char *old_value)
{
    struct strings old = text_split(old_value, ": "), old_dirs = text_split(old_value, ":");
    struct strings in_front = {0}, lines = {0};
    bool is_after_old = false, is_path = matches_any(name, "PATH LIBRARY_PATH");
    for_each_string (item, text_split(value, ":")) {
        if (!strstr(item, "/hipshim/") && (strings_has(&old, item) || strings_has(&old_dirs, item)))
            is_after_old = true;
        else if (is_path && (!is_after_old || flags & ACTIVATE_OVERLAY))
            strings_add(&in_front, item);
        else
            strings_add(&lines, format("append-path %s %s", name, tcl_word(name, item)));
    }
    if (in_front.count)
        strings_add(&lines, format("prepend-path %s %s", name, tcl_word(name, strings_join(&in_front, ":"))));
    return strings_join(&lines, "\n");
}

static const char *module_commands(const char *name, const char *value, const struct strings *env)
{
    if (matches_any(name, "PATH LIBRARY_PATH LD_PRELOAD LD_LIBRARY_PATH"))
        return module_list_commands(name, value, env_get(env, name));
    return format("setenv %s %s", name, tcl_word(name, value));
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
    unsigned audience = syntax == FORMAT_DOCKER || syntax == FORMAT_MODULEFILE ? ACTIVATE_FOR_OTHER_USERS : 0;
    struct strings env = env_current(), activated = env_current(), lines = {0};
    if (syntax == FORMAT_MODULEFILE)
        strings_add(&lines, "#%Module\nmodule-whatis \"Runs HIP compilers and linkers through hipshim\"");
    for_each_string (entry, activation_variables(&env, (unsigned)flags | audience | ACTIVATE_LOGGED)) {
        const char *name = text_copy(entry, strcspn(entry, "=")), *value = strchr(entry, '=') + 1;
        env_set(&activated, name, value);
        strings_add(&lines, syntax == FORMAT_MODULEFILE ? module_commands(name, value, &env)
                                                        : assignment(syntax, name, value));
    }
    log_changed_variables("hipshim", &activated);
    puts(strings_join(&lines, "\n"));
    return 0;
}

static const struct poptOption options[] = {
    ACTIVATION_OPTIONS(flags),
    {"format", 0, POPT_ARG_STRING, &format_name, 0, "the syntax to print (default: sh)",
     "sh|fish|docker|modulefile"},
    POPT_TABLEEND,
};

SUBCOMMAND(env_command) = {
    .name = "env",
    .operands = "",
    .summary = "Print the variables that `hipshim run` sets, for a shell or an image",
    .options = options,
    .run = print_env,
};
