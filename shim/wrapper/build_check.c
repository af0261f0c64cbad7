#include "wrapper/build_check.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/hashtable.h"
#include "command/classify.h"
#include "command/target_id.h"
#include "config/wanted_archs.h"
#include "inspect/archs.h"
#include "inspect/hipcc_archs.h"
#include "inspect/probes.h"
#include "toolchain/toolchain.h"
#include "wrapper/linked_code.h"

#include <fcntl.h>
#include <stdint.h>
#include <unistd.h>

/* A note is one of these letters, and then two strings that end in NUL. Archs are separated by commas. */
enum note_kind {
    NOTE_SOURCE = 's',  /* its path, and its archs */
    NOTE_OBJECT = 'o',  /* its file name, and the folder in which it was compiled */
    NOTE_LINKED = 'l',  /* an input of a link, and its archs */
    NOTE_PRODUCT = 'p', /* the output of a link, and the archs that went into it */
};

static void add_note(struct buffer *notes, enum note_kind kind, const char *name, const char *value)
{
    buffer_printf(notes, "%c%s", kind, name);
    buffer_add(notes, "", 1);
    buffer_add(notes, value, strlen(value) + 1);
}

/* In audit mode the rules' changes are in the plan's command, but are not made. */
static struct command *command_that_runs(const struct plan *plan)
{
    struct command *cmd = plan->cmd;
    if (plan->makes_changes || !cmd->changes)
        return cmd;
    return command_read(cmd->tool, cmd->name, cmd->real, cmd->argv_in, &plan->env, cmd->settings);
}

static const char *object_name(const struct command *cmd, const char *source)
{
    const char *output = command_last_value(cmd, OPT_OUTPUT), *name = base_name(source),
               *dot = strrchr(name, '.');
    return output ? base_name(output)
                  : format("%.*s.o", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

static struct strings note_sources(struct command *cmd, struct buffer *notes)
{
    command_learn_hipccs_archs(cmd);
    struct strings archs = command_archs(cmd);
    if (!archs.count) /* none or `native`: the compiler builds for the GPUs present */
        archs = gpus_as_overridden(&cmd->env);
    for (size_t i = 0; i < cmd->count; i++)
        if (cmd->args[i].role == ROLE_INPUT && cmd->args[i].language == LANGUAGE_HIP) {
            const char *source = real_path(cmd->args[i].text), *folder = real_path(".");
            add_note(notes, NOTE_SOURCE, source ? source : cmd->args[i].text, strings_join(&archs, ","));
            if (folder && cmd->outline.stage == STAGE_COMPILE)
                add_note(notes, NOTE_OBJECT, object_name(cmd, cmd->args[i].text), folder);
        }
    return archs;
}

static void add_once(struct strings *list, const char *text)
{
    if (!strings_has(list, text))
        strings_add(list, text);
}

static void add_each_once(struct strings *list, const struct strings *texts)
{
    for_each_string (text, *texts)
        add_once(list, text);
}

struct link {
    struct buffer *notes;
    struct strings archs;
};

static void note_linked(const char *name, const struct strings *archs, void *context)
{
    struct link *link = context;
    add_note(link->notes, NOTE_LINKED, name, strings_join(archs, ","));
    add_each_once(&link->archs, archs);
}

/* The inputs name the culprit, and count even if the build removes the product, as pip does. The product
 * shows what reached the linker in other ways, as by a linker script. */
static void note_link(const struct command *cmd, struct link *link)
{
    link_visit_code(cmd, note_linked, link);
    const char *output = command_last_value(cmd, OPT_OUTPUT);
    add_note(link->notes, NOTE_PRODUCT, absolute_path(output ? output : "a.out"),
             strings_join(&link->archs, ","));
}

void build_check_note(const struct plan *plan)
{
    const char *file = env_get(&plan->env, CHECK_VARIABLE);
    if (!file || !(plan->cmd->tool & (TOOL_COMPILERS | TOOL_LLD)))
        return;
    struct command *cmd = command_that_runs(plan);
    if (command_is_configure_probe(cmd) || (cmd->tool == TOOL_HIPCC && toolchain_of(cmd)->is_nvidia))
        return;
    struct buffer notes = {0};
    struct link link = {.notes = &notes};
    if (cmd->tool & TOOL_HIP_COMPILERS && command_compiles_hip(cmd) && command_emits_device_code(cmd))
        link.archs = note_sources(cmd, &notes);
    if (cmd->outline.stage == STAGE_LINK)
        note_link(cmd, &link);
    int fd = notes.size ? open(file, O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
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

struct output {
    const char *path;
    struct strings ever, now; /* the archs of all the links that wrote it, and those in the file */
    UT_hash_handle hh;
};

/* The first thing that was linked with these archs. */
struct linked {
    const char *name;
    struct strings archs;
    struct linked *prev, *next;
};

struct build {
    struct source *sources;
    struct strings compiled_lists; /* the archs of each compile, as in its note */
    struct strings objects, folders;
    struct output *outputs;
    struct linked *linked;
};

static void add_output(struct build *build, const char *path, const char *list)
{
    struct output *output;
    HASH_FIND_STR(build->outputs, path, output);
    if (!output) {
        output = alloc(sizeof *output);
        output->path = path;
        HASH_ADD_KEYPTR(hh, build->outputs, path, strlen(path), output);
    }
    struct strings archs = text_split(list, ",");
    add_each_once(&output->ever, &archs);
}

static void add_source(struct build *build, const char *path, const char *archs)
{
    struct source *source;
    HASH_FIND_STR(build->sources, path, source);
    if (!source) {
        source = alloc(sizeof *source);
        source->path = path;
        HASH_ADD_KEYPTR(hh, build->sources, path, strlen(path), source);
    }
    strings_append(&source->archs, text_split(archs, ",").items);
    add_once(&build->compiled_lists, archs);
}

static void add_linked(const char *name, const struct strings *archs, void *context)
{
    struct build *build = context;
    for (const struct linked *known = build->linked; known; known = known->next)
        if (same_archs(&known->archs, archs))
            return;
    struct linked *linked = alloc(sizeof *linked);
    *linked = (struct linked){.name = name, .archs = *archs};
    DL_APPEND(build->linked, linked);
}

static struct build read_notes(const char *file)
{
    struct buffer notes = {0};
    read_file(file, SIZE_MAX / 2, &notes);
    struct build build = {0};
    for (const char *at = buffer_text(&notes), *end = at + notes.size; at + 1 < end;) {
        const char *name = at + 1, *value = name + strlen(name) + 1;
        if (value >= end)
            break;
        if (*at == NOTE_SOURCE) {
            add_source(&build, name, value);
        } else if (*at == NOTE_OBJECT) {
            strings_add(&build.objects, name);
            add_once(&build.folders, value);
        } else if (*at == NOTE_LINKED) {
            struct strings archs = text_split(value, ",");
            add_linked(name, &archs, &build);
        } else {
            add_output(&build, name, value);
        }
        at = value + strlen(value) + 1;
    }
    return build;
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

/* Adds the WANTED archs that BUILT does not cover to LACKING. False if there are none. */
static bool lacks_any(const struct strings *built, const struct strings *wanted, struct strings *lacking)
{
    bool lacks = false;
    for_each_string (arch, *wanted) {
        struct target_id id;
        if (target_id_parse(arch, &id) && !covers_each_setting(built, id)) {
            add_once(lacking, arch);
            lacks = true;
        }
    }
    return lacks;
}

/* Such code is judged with its source, whose other archs may be in other objects. */
static bool is_as_compiled(const struct build *build, const struct linked *linked)
{
    for_each_string (list, build->compiled_lists) {
        struct strings archs = text_split(list, ",");
        if (same_archs(&archs, &linked->archs))
            return true;
    }
    return false;
}

/* A loop over the archs may write one file each time, so that only the last arch gets into the product. */
static const char *overwritten_code(const struct build *build, const struct strings *wanted)
{
    struct strings lacking = {0}, all = {0};
    for (const struct output *output = build->outputs; output; output = output->hh.next) {
        for_each_string (arch, *wanted) {
            struct target_id id;
            if (output->now.count && target_id_parse(arch, &id) && covers_each_setting(&output->ever, id) &&
                !covers_each_setting(&output->now, id))
                return format("no code for %s in %s, which a later link overwrote with code for %s only",
                              arch, output->path, strings_join(&output->now, ", "));
        }
        add_each_once(&all, &output->ever);
    }
    for (const struct linked *linked = build->linked; linked; linked = linked->next)
        add_each_once(&all, &linked->archs);
    if (!all.count || !lacks_any(&all, wanted, &lacking))
        return NULL;
    return format(
        "no code for %s in anything that the build linked; did a compile for another arch overwrite it?",
        strings_join(&lacking, ", "));
}

static const char *complaint_about(const struct build *build, const struct strings *wanted)
{
    struct strings lacking = {0}, incomplete = {0};
    for (const struct source *source = build->sources; source; source = source->hh.next)
        if (lacks_any(&source->archs, wanted, &lacking))
            strings_add(&incomplete, source->path);
    unsigned count = HASH_COUNT(build->sources);
    if (incomplete.count)
        return format("no code for %s in %zu of %u device %s; the first is %s", strings_join(&lacking, ", "),
                      incomplete.count, count, count == 1 ? "source" : "sources", incomplete.items[0]);
    for (const struct linked *linked = build->linked; linked; linked = linked->next)
        if (!is_as_compiled(build, linked) && lacks_any(&linked->archs, wanted, &lacking))
            return format(
                "no code for %s in %s, which has device code for %s only; is it left from an earlier build?",
                strings_join(&lacking, ", "), linked->name, strings_join(&linked->archs, ", "));
    return count || build->linked ? overwritten_code(build, wanted)
                                  : "the build compiled no device code; try --assume-gpu if it looks for a "
                                    "GPU, or --cuda if it looks for nvcc";
}

static const char *summary_of(const struct build *build)
{
    struct strings built = {0};
    for (const struct source *source = build->sources; source; source = source->hh.next)
        for_each_string (arch, source->archs)
            add_once(&built, arch);
    unsigned count = HASH_COUNT(build->sources);
    if (count)
        return format("compiled %u device %s for %s", count, count == 1 ? "source" : "sources",
                      built.count ? strings_join(&built, ", ") : "the default arch");
    for (const struct linked *linked = build->linked; linked; linked = linked->next)
        for_each_string (arch, linked->archs)
            add_once(&built, arch);
    return format("linked device code for %s", strings_join(&built, ", "));
}

struct reading {
    struct build *build;
    struct output *output;
};

static void add_present(const char *name, const struct strings *archs, void *context)
{
    const struct reading *reading = context;
    add_linked(name, archs, reading->build);
    add_each_once(&reading->output->now, archs);
}

struct build_verdict build_check_judge(const char *file, struct timespec start, const struct strings *wanted)
{
    struct build build = read_notes(file);
    struct strings products = {0};
    for (struct output *output = build.outputs; output; output = output->hh.next) {
        product_visit_code(output->path, add_present, &(struct reading){&build, output});
        if (output->now.count)
            strings_add(&products, output->path);
    }
    new_archives_visit_code(&build.folders, start, &build.objects, add_linked, &build);
    const char *complaint = complaint_about(&build, wanted);
    return (struct build_verdict){!complaint, complaint ? complaint : summary_of(&build), products};
}
