/* clang takes its path from /proc/self/exe, or from argv[0] under -no-canonical-prefixes. It looks for that
 * option before it applies CCC_OVERRIDE_OPTIONS, so the variable can remove the option again before it is
 * recorded or hashed into the cuid. */
#include "wrapper/entry/attach_own_path.h"

#include "base/environment.h"
#include "base/files.h"
#include "command/tool.h"
#include "wrapper/entry/attach_copy.h"

#define OVERRIDE_VARIABLE "CCC_OVERRIDE_OPTIONS"
#define RECORDING_OPTIONS "-[fg]record-command-line -[fg]record-gcc-switches -MJ*"

static bool records_path(const struct strings *argv)
{
    bool records = false;
    for_each_string (word, *argv) {
        if (ends_with(word, "-canonical-prefixes") || after_prefix(word, "-cc1"))
            return false;
        records |= *word == '-' && matches_any(word, RECORDING_OPTIONS);
    }
    return records;
}

/* Whether clang would use other files once argv[0] is USUAL_PATH in place of CALLED. */
static bool depends_on_called_path(const char *usual_path, const char *called)
{
    const char *dir = dir_name(usual_path);
    /* Up to release 18, clang also looks for GCC and its tools beside argv[0]. */
    if (!same_file(dir_name(called), dir) && dir_glob(dir, "clang-1[0-8]").count)
        return true;
    /* Under the name clang, the C++ driver falls back on the config files for C. */
    for_each_string (config, dir_glob(dir, "*clang.cfg"))
        if (!path_exists(format("%.*s++.cfg", (int)(strlen(config) - strlen(".cfg")), config)))
            return strstr(base_name(called), "++");
    return false;
}

void keep_recorded_path(const char *usual_path, const char *file, struct strings *argv, struct strings *env)
{
    const char *called = argv->items[0];
    /* Behind a link the file has kept its name. A stub or a script does not have the variable's name in it.
     */
    if (tool_named(base_name(called)) != TOOL_CLANG || !records_path(argv) || link_target(file) ||
        env_get(env, OVERRIDE_VARIABLE) || depends_on_called_path(usual_path, called) ||
        !file_has_text(file, OVERRIDE_VARIABLE))
        return;
    struct strings changed = {0};
    strings_add(&changed, usual_path);
    if (strstr(base_name(called), "++"))
        strings_add(&changed, "--driver-mode=g++");
    strings_add(&changed, "-no-canonical-prefixes");
    strings_append(&changed, argv->items + 1);
    *argv = changed;
    env_set(env, OVERRIDE_VARIABLE, "#x-no-canonical-prefixes"); /* # is quiet, x removes */
}
