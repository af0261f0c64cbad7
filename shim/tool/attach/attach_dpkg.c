#include "tool/attach/attach_dpkg.h"

#include "base/environment.h"
#include "base/message.h"
#include "base/process.h"
#include "store/attached.h"
#include "toolchain/toolchain.h"

#include <stdlib.h>

enum {
    DPKG_SECONDS = 120
};

struct dpkg_reply {
    bool succeeded;
    const char *output;
};

static struct dpkg_reply run_dpkg(const char *name, const char *const *args)
{
    struct strings env = env_current(), argv = {0};
    env_set(&env, "LC_ALL", "C");
    const char *program = env_which(&env, name);
    if (!program)
        program = env_which(&env, format("/usr/bin/%s", name));
    if (!program)
        return (struct dpkg_reply){.output = ""};
    strings_add(&argv, program);
    strings_append(&argv, args);
    struct process_result result = process_run(&argv, &env, DPKG_SECONDS);
    return (struct dpkg_reply){result.status == 0, process_output(&result)};
}

static const char *as_pattern(const char *file)
{
    struct buffer pattern = {0};
    for (; *file; file++)
        buffer_printf(&pattern, "%s%c", strchr("*?[\\", *file) ? "\\" : "", *file);
    return pattern.data;
}

struct strings dpkg_owned(const struct strings *files)
{
    struct strings args = strings_of(ARGS("--search")), owned = {0};
    for_each_string (file, *files)
        strings_add(&args, as_pattern(file));
    for_each_string (line, text_split(run_dpkg("dpkg-query", args.items).output, "\n")) {
        const char *after_package = strstr(line, ": ");
        if (after_package && strings_has(files, after_package + 2))
            strings_add(&owned, after_package + 2);
    }
    return owned;
}

/* A line reads "local diversion of FILE to FILE.unshimmed", and FILE may itself contain " to ". */
struct strings dpkg_diverted_files(void)
{
    struct strings files = {0};
    const char *list = run_dpkg("dpkg-divert", ARGS("--list", "*" UNSHIMMED_SUFFIX)).output;
    for_each_string (line, text_split(list, "\n")) {
        const char *both = after_prefix(line, "local diversion of ");
        if (!both || !ends_with(both, UNSHIMMED_SUFFIX) || !strstr(both, " to /"))
            continue;
        const char *file = text_copy(both, (strlen(both) - strlen(" to " UNSHIMMED_SUFFIX)) / 2);
        if (equal(both, format("%s to %s" UNSHIMMED_SUFFIX, file, file)))
            strings_add(&files, file);
    }
    return files;
}

bool dpkg_is_diverted(const char *file)
{
    return strstr(run_dpkg("dpkg-divert", ARGS("--truename", file)).output,
                  format("%s" UNSHIMMED_SUFFIX "\n", file));
}

static void change_diversion(const char *action, const char *file)
{
    struct dpkg_reply reply =
        run_dpkg("dpkg-divert", ARGS("--quiet", "--local", "--no-rename", "--divert",
                                     format("%s" UNSHIMMED_SUFFIX, file), action, file));
    if (!reply.succeeded)
        fail(EXIT_FAILURE, "`dpkg-divert %s` failed for %s: %s", action, file, text_trim(reply.output));
}

void dpkg_divert(const char *file)
{
    change_diversion("--add", file);
}

void dpkg_undivert(const char *file)
{
    change_diversion("--remove", file);
}
