/* A cure for one file must not make it disagree with the program's other files, which the shim never sees
 * together. So a header of the project has to read the same with the cure and without, except at a line
 * that no file can reach without needing that cure too. */
#include "base/files.h"
#include "config/symptom.h"
#include "engine/guard/inquiry.h"
#include "inspect/missing_files.h"
#include "inspect/sources/branches.h"
#include "inspect/sources/differences.h"
#include "inspect/sources/front_end.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/owners.h"
#include "toolchain/toolchain.h"

enum {
    MOST_CURES_FOR_A_HEADER = 10
};

static struct command *planned(const struct command *given, const char *failure, const char *const *withheld)
{
    struct command *cmd = command_copy(given);
    cmd->failure = failure;
    strings_append(&cmd->withheld, withheld);
    engine_run_phases(cmd, FIRST_PHASE_OF_A_SOURCE, PHASE_DELIVERY);
    return cmd;
}

/* What every file gets, whatever is in it and whichever folders its target names, cannot set two files apart.
 * A missing file reads as empty. */
static struct strings cures_for_this_file_alone(const struct guarded_source *source)
{
    struct command *any = reading_file(source->given, named_like_source(source, "/nonexistent/empty"));
    for (size_t i; (i = command_find(any, OPT_INCLUDE_DIR, 0)) < any->count;)
        command_drop_option(any, i);
    any->changes = NULL;
    struct strings rules = {0}, for_all = guarded_rules_of(planned(any, NULL, NULL));
    for_each_string (rule, guarded_rules_of(source->cured))
        if (!strings_has(&for_all, rule))
            strings_add(&rules, rule);
    return rules;
}

/* A header that only the cure brings in is read after the source, as another file would read it. */
static const struct preprocessed *counterpart(const struct inquiry *inquiry, const struct command *other)
{
    const struct preprocessed *reading = reading_past_missing_headers(other, inquiry->pass);
    struct buffer text = {0};
    bool lacks_header = false;
    for (const struct inclusion *each = inquiry->cured->inclusions; each; each = each->next) {
        bool is_lacking = !each->is_source && !preprocessed_find(reading, each);
        if (is_lacking || (each->is_source && !equal(inquiry->source->path, "-")))
            buffer_printf(&text, "#include \"%s\"\n", each->file);
        lacks_header |= is_lacking;
    }
    if (!lacks_header)
        return reading;
    return reading_past_missing_headers(
        reading_file(other, generated_source(inquiry->source, buffer_text(&text))), inquiry->pass);
}

/* The source's command with the cures that a compile of PATH would get, after the errors that the
 * preprocessor finds in that. With PARSES, the errors of the whole front end count. */
static struct command *cure_of(const struct inquiry *inquiry, const char *path, bool parses)
{
    const struct command *given = reading_file(inquiry->source->given, path);
    struct command *cmd = planned(given, NULL, NULL);
    const char *failure = "";
    for (int tries = 0; tries < MOST_CURES_FOR_A_HEADER; tries++) {
        const char *errors = parses ? plain_lines(reading_by_front_end(cmd, inquiry->pass, false).err.data)
                                    : reading_of(cmd, inquiry->pass)->errors;
        if (strstr(failure, errors))
            break;
        failure = format("%s%s", failure, errors);
        cmd = planned(given, failure, NULL);
    }
    return reading_file(cmd, inquiry->source->path);
}

static bool compiles(const struct command *cmd, struct compiler_pass pass)
{
    return reading_by_front_end(cmd, pass, false).status == 0;
}

/* A host compiler gets none of the cures for HIP sources, so it must be unable to compile the header. */
static bool is_for_hip_alone(const struct inquiry *inquiry, const char *path)
{
    struct command *as_host = reading_file(inquiry->uncured, path);
    const char *hip_include = toolchain_of(as_host)->hip_include;
    command_insert(as_host, command_find_source(as_host, 0), "-xc++");
    command_add(as_host, "-D__HIP_PLATFORM_AMD__");
    if (hip_include)
        command_add(as_host, "-idirafter%s", hip_include);
    return !compiles(as_host, (struct compiler_pass){NULL, inquiry->pass.processor}) &&
           compiles(reading_file(inquiry->source->cured, path), inquiry->pass);
}

static bool differs_at(const struct inquiry *inquiry, const struct inclusion *header, size_t line,
                       const struct command *other)
{
    const struct difference *each = differences_in(header, inquiry->cured, counterpart(inquiry, other));
    while (each && each->line != line)
        each = each->next;
    return each;
}

/* The header as it is shows that it does not avoid the fault by itself. Its unavoidable part shows that no
 * other file's macros can avoid it. */
static bool every_reader_gets_cure(const struct inquiry *inquiry, const struct inclusion *header, size_t line)
{
    const char *least = unavoidable_part(inquiry, header, line),
               *whole = generated_source(inquiry->source, format("#include \"%s\"\n", header->file));
    bool stops = stops_preprocessor(inquiry, least);
    if (!stops &&
        (!command_compiles_hip(inquiry->source->cured) ||
         compiles(reading_file(inquiry->uncured, least), inquiry->pass) || !is_for_hip_alone(inquiry, whole)))
        return false;
    return !differs_at(inquiry, header, line, cure_of(inquiry, least, !stops)) &&
           !differs_at(inquiry, header, line, cure_of(inquiry, whole, !stops));
}

/* A later rule may depend on an earlier one, and would vanish with it. So the last one is tried first. */
static struct objection blame(const struct inquiry *inquiry, const struct strings *rules,
                              const struct inclusion *header, size_t line)
{
    const struct guarded_source *source = inquiry->source;
    size_t first = rules->count - 1;
    while (first && !differs_at(inquiry, header, line,
                                planned(source->given, source->given->failure, rules->items + first)))
        first--;
    const char *rule = rules->items[first];
    return (struct objection){rule,
                              format("%s is not applied to this file alone, because other files would read "
                                     "%s:%zu differently; give every file %s",
                                     rule, header->path, line, arguments_of(source->cured, rule))};
}

static bool tests_for_headers(const char *path)
{
    struct stat status;
    const char *text = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? header_text(path) : NULL;
    return text && strstr(text, "__has_include");
}

/* A source's own branches are its own business. But one that looks for a header to learn which ROCm it has
 * must not be misled by a cure. */
static bool is_test_for_header(const struct inclusion *source, size_t line)
{
    const char *text = header_text(source->file);
    struct branch_map map = branch_map_of(text ? text : "");
    for (const struct branch *each = map.branches->next; each; each = each->next)
        if (each->first->line == line && has_identifier(each->condition, "*has_include* *HAS_INCLUDE*"))
            return true;
    return false;
}

static struct objection examine_pass(const struct inquiry *inquiry, const struct strings *rules)
{
    const struct preprocessed *uncured = NULL;
    for (const struct inclusion *each = inquiry->cured->inclusions; each; each = each->next) {
        if (each->is_source && !tests_for_headers(inquiry->source->path))
            continue;
        uncured = uncured ? uncured : counterpart(inquiry, inquiry->uncured);
        for (const struct difference *at = differences_in(each, inquiry->cured, uncured); at; at = at->next)
            if (each->is_source ? is_test_for_header(each, at->line)
                                : !every_reader_gets_cure(inquiry, each, at->line))
                return blame(inquiry, rules, each, at->line);
    }
    return (struct objection){0};
}

struct objection shared_headers_objection(const struct guarded_source *source)
{
    struct objection objection = {0};
    if (!source_may_have_project_headers(source->cured, command_find_source(source->cured, 0)) &&
        !tests_for_headers(source->path))
        return objection;
    struct strings rules = cures_for_this_file_alone(source);
    if (!rules.count)
        return objection;
    struct inquiry inquiry = {.source = source,
                              .uncured = planned(source->given, source->given->failure, rules.items)};
    for (size_t i = 0; i < source->pass_count && !objection.rule; i++) {
        inquiry.pass = source->passes[i];
        inquiry.cured = reading_of(source->cured, inquiry.pass);
        if (!inquiry.cured->has_output)
            return objection_to_unread(source, inquiry.cured, rules.items[0]);
        /* This try is going to fail, and the next one is examined anew. */
        if (missing_headers(inquiry.cured->errors).count)
            break;
        objection = examine_pass(&inquiry, &rules);
        if (!objection.rule && !i)
            objection = layouts_objection(&inquiry, &rules);
    }
    return objection;
}
