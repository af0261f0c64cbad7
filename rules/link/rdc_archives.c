#include "config/rule.h"
#include "inspect/links/offload_driver.h"
#include "inspect/links/rdc_objects.h"
#include "store/cache.h"
#include "toolchain/toolchain.h"

enum {
    FIRST_CLANG_WITH_WORKING_LIBRARIES = 21 /* before it, -l leaves __hip_fatbin_* undefined */
};

/* The index of the first -l that stands for PATH, or cmd->count. */
static size_t find_library_option(const struct command *cmd, const char *path)
{
    for_each_option (i, cmd, OPT_LIBRARY) {
        const char *name = command_value(cmd, i);
        if (*name == ':' ? equal(name + 1, base_name(path)) : equal(name, archive_library_name(path)))
            return i;
    }
    return cmd->count;
}

static bool has_library(const struct command *cmd, const char *name)
{
    for_each_option (i, cmd, OPT_LIBRARY)
        if (equal(command_value(cmd, i), name))
            return true;
    return false;
}

static bool has_word(const struct command *cmd, const char *text)
{
    for (size_t i = 0; i < cmd->count; i++)
        if (equal(cmd->args[i].text, text))
            return true;
    return false;
}

/* clang 15 takes only the members that other device code calls, and so drops kernels. */
static void take_whole_archives(struct command *cmd)
{
    if (has_word(cmd, "--whole-archive") && has_word(cmd, "-Xoffload-linker"))
        return;
    /* It passes the option on and yet calls it unused. */
    for_each_string (word, strings_of(ARGS("--start-no-unused-arguments", "-Xoffload-linker",
                                           "--whole-archive", "--end-no-unused-arguments")))
        command_add(cmd, "%s", word);
}

static void offer_as_library(struct command *cmd, const char *path, bool is_needed)
{
    const char *name = archive_library_name(path);
    if (!name || (toolchain_of(cmd)->is_perl_hipcc && command_names_input(cmd, path)))
        return;
    /* It does not follow -l:FILE. */
    if (!has_library(cmd, name)) {
        command_add(cmd, "-L%s", dir_name(path));
        command_add(cmd, "-l%s", name);
    }
    if (is_needed)
        take_whole_archives(cmd);
}

static void offer_by_path(struct command *cmd, const char *path, bool is_needed)
{
    bool library_works = !is_needed || toolchain_of(cmd)->clang_major >= FIRST_CLANG_WITH_WORKING_LIBRARIES;
    if (command_names_input(cmd, path) || (find_library_option(cmd, path) < cmd->count && library_works))
        return;
    /* The host's linker keeps the -l in its place. If clang saw both, it would take the device code twice. */
    for (size_t i; (i = find_library_option(cmd, path)) < cmd->count;) {
        const char *hidden = format("-Wl,-l%s", command_value(cmd, i));
        if (cmd->args[i].values)
            command_drop(cmd, i + 1);
        command_replace(cmd, i, hidden);
    }
    if (command_has(cmd, OPT_LANGUAGE))
        command_add(cmd, "--language=none");
    command_add(cmd, "%s", path);
}

static bool starts_device_link(struct command *cmd)
{
    const char *objects = toolchain_of(cmd)->is_perl_hipcc ? "*.o *.obj *.a" : "*.o *.obj";
    for (size_t i = 0; i < cmd->count; i++)
        if (cmd->args[i].role == ROLE_INPUT && matches_any(cmd->args[i].text, objects))
            return true;
    return command_compiles_hip(cmd);
}

/* clang goes by the name, and linkers read it as a script that says nothing. */
static void add_empty_object(struct command *cmd)
{
    static const char script[] = "/* Without an object among its inputs, clang links no device code. */\n";
    const char *path = cache_file(&cmd->env, "empty.o", script, strlen(script));
    if (path)
        command_insert(cmd, 0, path);
}

static void offer_archives(struct command *cmd)
{
    if (!command_links_device_code(cmd) || !toolchain_of(cmd)->clang_major)
        return;
    const struct rdc_object *objects = rdc_objects(cmd);
    if (!objects || command_uses_new_driver(cmd))
        return;
    bool any_is_needed = false;
    struct string_set *offered = NULL, *offered_as_needed = NULL;
    for (const struct rdc_object *object = objects; object; object = object->next) {
        const char *path = object->input->path;
        if (!ends_with(path, ".a") ||
            !string_set_add(object->is_needed ? &offered_as_needed : &offered, path))
            continue;
        any_is_needed |= object->is_needed;
        command_because(cmd, "As it is named, clang would miss the device code in %s.", path);
        if (toolchain_of(cmd)->clang_major < FIRST_CLANG_WITH_ARCHIVE_PATHS)
            offer_as_library(cmd, path, object->is_needed);
        else
            offer_by_path(cmd, path, object->is_needed);
    }
    if (any_is_needed && !starts_device_link(cmd))
        add_empty_object(cmd);
}

RULE(rdc_archives) = {
    .id = "rdc-archives",
    .tools = TOOL_HIP_COMPILERS,
    .apply = offer_archives,
    .symptoms = SYMPTOMS(".a(*): in function `__hip_module_ctor'",
                         ".a(*.hipFatBinSegment*undefined reference"),
    .reason = "Each release of clang misses relocatable device code in archives that are named in some ways.",
    .cure = "Names such an archive once more, in the way that this clang follows.",
    .risk = "The device link takes all members of the archive, so all their device symbols must resolve.",
};
