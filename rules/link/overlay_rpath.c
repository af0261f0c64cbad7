#include "base/files.h"
#include "config/rule.h"
#include "store/overlay_layout.h"

/* The folder of the real ROCm that DIR stands for, or NULL. Every overlay has our name in its path. */
static const char *real_folder(const char *dir)
{
    if (!dir || !strstr(dir, "hipshim") || !is_dir(dir) || !overlay_above(dir))
        return NULL;
    const char *above = dir;
    while (!overlay_counterpart(above) && above[1])
        above = dir_name(above);
    const char *twin = overlay_counterpart(above);
    twin = twin ? format("%s%s", twin, dir + strlen(above)) : NULL;
    if (is_dir(twin))
        return twin;
    return overlay_above(real_path(dir)) ? NULL : real_path(dir);
}

static const char *with_real_folders(const char *text)
{
    struct buffer result = {0};
    while (*text) {
        size_t length = strcspn(text, ",:");
        const char *piece = text_copy(text, length), *dir = strchr(piece, '/'), *real = real_folder(dir);
        buffer_add_text(&result, real ? format("%.*s%s", (int)(dir - piece), piece, real) : piece);
        text += length;
        if (*text)
            buffer_add(&result, text++, 1);
    }
    return buffer_text(&result);
}

/* CMake ends a run path in a colon if it will edit it at install time, and fails unless it finds it whole.
 * It does allow folders in front. */
static const char *with_real_folders_first(const char *text)
{
    const char *comma = strrchr(text, ','), *list = comma ? comma + 1 : text;
    struct strings dirs = text_split(list, ":");
    struct buffer result = {0};
    buffer_add(&result, text, (size_t)(list - text));
    for_each_string (dir, dirs) {
        const char *real = real_folder(dir);
        if (real && !strings_has(&dirs, real) && !after_prefix(real, "/usr/lib"))
            buffer_printf(&result, "%s:", real);
    }
    return format("%s%s", buffer_text(&result), list);
}

static bool may_hold_run_path(const struct arg *arg)
{
    const struct arg *option = arg->role == ROLE_VALUE ? arg - 1 : arg;
    return option->role == ROLE_OPTION && strstr(arg->text, "hipshim") &&
           (option->option == OPT_XLINKER || matches_any(option->text, "-rpath* --rpath* -R*"));
}

static void name_real_rocm(struct command *cmd)
{
    if (cmd->outline.stage != STAGE_LINK)
        return;
    for (size_t i = 0; i < cmd->count; i++) {
        if (!may_hold_run_path(&cmd->args[i]))
            continue;
        const char *text = cmd->args[i].text;
        bool is_cmakes = ends_with(text, ":") && !strstr(text, "rpath=");
        const char *fixed = is_cmakes ? with_real_folders_first(text) : with_real_folders(text);
        if (!equal(fixed, text))
            command_replace(cmd, i, fixed);
    }
    const char *run_path = command_getenv(cmd, "LD_RUN_PATH");
    if (run_path && !equal(with_real_folders(run_path), run_path))
        command_setenv(cmd, "LD_RUN_PATH", with_real_folders(run_path));
}

RULE(overlay_rpath) = {
    .id = "overlay-rpath",
    .tools = TOOL_COMPILERS | TOOL_LLD,
    .apply = name_real_rocm,
    .symptoms = SYMPTOMS("libamdhip64.so.*: cannot open shared object file"),
    .reason =
        "The product would look for its libraries in hipshim's overlay, which may be gone when it runs.",
    .cure = "Puts the real ROCm's folder in a run path that names the overlay.",
    .risk = "Where CMake will edit the run path at install time, the real folder goes in front of it, and "
            "stays in the installed product.",
    .diagnosis.with = SYMPTOMS("hipshim"),
    .diagnosis.only_if = "The program was built in hipshim's overlay, and `readelf -d` shows the overlay in "
                         "its run path.",
};
