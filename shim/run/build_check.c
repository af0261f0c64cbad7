#include "run/build_check.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/hashtable.h"
#include "command/classify.h"
#include "command/target_id.h"
#include "config/wanted_archs.h"
#include "inspect/archs.h"
#include "inspect/probes.h"
#include "toolchain/toolchain.h"

#include <fcntl.h>
#include <stdint.h>
#include <unistd.h>

/* A note is two strings that end in NUL: the source's path, and its archs separated by commas. */
static void add_note(struct buffer *notes, const char *source, const char *archs)
{
    buffer_add(notes, source, strlen(source) + 1);
    buffer_add(notes, archs, strlen(archs) + 1);
}

/* In audit mode the rules' changes are in the plan's command, but are not made. */
static struct command *command_that_runs(const struct plan *plan)
{
    struct command *cmd = plan->cmd;
    if (plan->makes_changes || !cmd->changes)
        return cmd;
    return command_read(cmd->tool, cmd->name, cmd->real, cmd->argv_in, &plan->env, cmd->settings);
}

void build_check_note(const struct plan *plan)
{
    const char *file = env_get(&plan->env, CHECK_VARIABLE);
    if (!file || !(plan->cmd->tool & TOOL_HIP_COMPILERS))
        return;
    struct command *cmd = command_that_runs(plan);
    if (!command_compiles_hip(cmd) || !command_emits_device_code(cmd) || command_is_configure_probe(cmd) ||
        (cmd->tool == TOOL_HIPCC && toolchain_of(cmd)->is_nvidia))
        return;
    struct strings archs = command_archs(cmd);
    if (!archs.count) /* none or `native`: the compiler builds for the GPUs present */
        archs = gpus_present();
    struct buffer notes = {0};
    for (size_t i = 0; i < cmd->count; i++)
        if (cmd->args[i].role == ROLE_INPUT && cmd->args[i].language == LANGUAGE_HIP) {
            const char *source = real_path(cmd->args[i].text);
            add_note(&notes, source ? source : cmd->args[i].text, strings_join(&archs, ","));
        }
    int fd = open(file, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (fd < 0)
        return;
    write_quietly(fd, notes.data, notes.size);
    close(fd);
}

/* Some builds compile a source once for each arch, so its notes count together. */
struct source {
    const char *path;
    struct strings archs;
    UT_hash_handle hh;
};

static struct source *read_notes(const char *file)
{
    struct buffer notes = {0};
    read_file(file, SIZE_MAX / 2, &notes);
    struct source *sources = NULL;
    for (const char *path = buffer_text(&notes), *end = path + notes.size; path < end;) {
        const char *archs = path + strlen(path) + 1;
        if (archs >= end)
            break;
        struct source *source;
        HASH_FIND_STR(sources, path, source);
        if (!source) {
            source = alloc(sizeof *source);
            source->path = path;
            HASH_ADD_KEYPTR(hh, sources, path, strlen(path), source);
        }
        strings_append(&source->archs, text_split(archs, ",").items);
        path = archs + strlen(archs) + 1;
    }
    return sources;
}

static bool covers(const struct strings *built, const struct target_id *wanted)
{
    for_each_string (arch, *built) {
        struct target_id code;
        if (target_id_parse(arch, &code) && target_id_runs_on(&code, wanted))
            return true;
    }
    return false;
}

/* Two objects, one with a feature on and one with it off, together cover an id that leaves it open. */
static bool covers_each_setting(const struct strings *built, struct target_id wanted)
{
    if (covers(built, &wanted))
        return true;
    const struct processor *processor = processor_named(wanted.processor);
    enum feature *open = !processor                                  ? NULL
                         : processor->has_xnack && !wanted.xnack     ? &wanted.xnack
                         : processor->has_sramecc && !wanted.sramecc ? &wanted.sramecc
                                                                     : NULL;
    if (!open)
        return false;
    *open = FEATURE_ON;
    bool has_on = covers_each_setting(built, wanted);
    *open = FEATURE_OFF;
    return has_on && covers_each_setting(built, wanted);
}

static void add_once(struct strings *list, const char *text)
{
    if (!strings_has(list, text))
        strings_add(list, text);
}

struct build_verdict build_check_judge(const char *file, const struct strings *wanted)
{
    struct source *sources = read_notes(file);
    if (!sources)
        return (struct build_verdict){false, "the build compiled no device code"};
    struct strings built = {0}, lacking = {0}, incomplete = {0};
    for (const struct source *source = sources; source; source = source->hh.next) {
        for_each_string (arch, source->archs)
            add_once(&built, arch);
        for_each_string (arch, *wanted) {
            struct target_id id;
            if (!target_id_parse(arch, &id) || covers_each_setting(&source->archs, id))
                continue;
            add_once(&lacking, arch);
            add_once(&incomplete, source->path);
        }
    }
    unsigned count = HASH_COUNT(sources);
    const char *noun = count == 1 ? "source" : "sources";
    if (incomplete.count)
        return (struct build_verdict){false, format("no code for %s in %zu of %u device %s; the first is %s",
                                                    strings_join(&lacking, ", "), incomplete.count, count,
                                                    noun, incomplete.items[0])};
    return (struct build_verdict){true,
                                  format("compiled %u device %s for %s", count, noun,
                                         built.count ? strings_join(&built, ", ") : "the default arch")};
}
