/* A source that needs a port cure has never been built for an AMD GPU. Its first error is all that keeps the
 * rest of its assumptions about CUDA out of a binary. */
#include "config/settings.h"
#include "engine/guard/guard.h"
#include "inspect/failure.h"
#include "inspect/missing_files.h"
#include "inspect/processors.h"
#include "inspect/sources/cuda_branches.h"
#include "inspect/sources/differences.h"
#include "inspect/sources/front_end.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/lanes.h"
#include "inspect/sources/macros.h"
#include "inspect/sources/owners.h"

const char *first_port_rule(const struct command *cmd)
{
    const char *for_flags = NULL;
    for (const struct change *change = cmd->changes; change; change = change->next) {
        const struct rule *rule = registry_find(&cmd->settings->registry, change->rule);
        if (rule && rule->is_port)
            return change->rule;
        if (rule && !for_flags && rule->guard.translates_nvcc)
            for_flags = change->rule;
    }
    return for_flags;
}

/* clang ignores some of nvcc's flags. Leaving those as they are keeps no error, and sets this file apart. */
static bool builds_with_nvcc_flags(const struct guarded_source *source)
{
    struct command *cmd = command_copy(source->original);
    const struct registry *registry = &cmd->settings->registry;
    for (size_t i = 0; i < registry->count; i++)
        if (registry->rules[i]->guard.translates_nvcc)
            strings_add(&cmd->withheld, registry->rules[i]->id);
    engine_run_phases(cmd, FIRST_GUARDED_PHASE, PHASE_DELIVERY);
    return reading_of(cmd, source->passes[FIRST_DEVICE_PASS])->has_output;
}

static bool is_worth_reading(const struct guarded_source *source)
{
    if (source_may_have_project_headers(source->cured, command_find_source(source->cured, 0)))
        return true;
    struct strings argv = command_argv(source->cured);
    const char *text = header_text(source->path);
    return may_use_lanes(text) || may_use_lanes(strings_join(&argv, " ")) || cuda_macros_named_by(text).count;
}

static const char *objection_to_branches(const struct guarded_source *source,
                                         const struct preprocessed *device_pass)
{
    /* An #if around a whole file leaves no output. */
    const struct preprocessed reading = preprocessed_with_silent_files(device_pass);
    struct strings names = {0};
    for_each_string (name, cuda_macros_in(&reading))
        if (!command_macro(source->cured, name, PASS_DEVICE).named)
            strings_add(&names, name);
    if (!names.count)
        return NULL;
    for_each_string (version, cuda_versions_to_try(&reading)) {
        struct command *as_cuda = command_copy(source->cured);
        for_each_string (name, names)
            command_add(as_cuda, "-D%s=%s", name, version);
        const struct preprocessed under_cuda =
            preprocessed_with_silent_files(reading_of(as_cuda, source->passes[FIRST_DEVICE_PASS]));
        struct unported other = other_branch_than_cudas(&reading, &under_cuda);
        if (other.name)
            return format(
                "the port cures are not applied: HIP does not define %s, so the #if at %s:%zu gives the GPU "
                "other code than under CUDA",
                strings_join(&names, " or "), other.path, other.line);
    }
    return NULL;
}

/* A missing header has hidden the errors that follow it. The try after those is checked again. */
static bool has_error_ahead(const struct guarded_source *source, struct compiler_pass pass,
                            const struct preprocessed *reading)
{
    const char *error = reading_of_device_code(source->cured, pass, reading)->error;
    return error && matches_any(error, "*:[0-9]*:?error:*");
}

static const char *objection_to_lanes(const struct guarded_source *source, const struct preprocessed *reading,
                                      struct compiler_pass pass)
{
    struct known_of_shuffles known = {0};
    /* Unlike a helper with a mask that nothing calls, this is no sign of work on HIP's shuffles. */
    bool misses_syncwarp =
        source->cured->failure && failure_shows(source->cured, "undeclared identifier '__syncwarp'");
    for_each_string (rule, guarded_rules_of(source->cured)) {
        struct guard_facts facts = guard_facts_of(source->cured, rule);
        known.masks_are_dead |= facts.supplies_warps;
        known.shuffles_are_meant |= facts.fits_shuffles && !(facts.supplies_warps && misses_syncwarp);
    }
    struct unported use = unported_lane_use(reading, known);
    if (use.name && ends_with(use.name, "_sync") && has_error_ahead(source, pass, reading))
        return NULL;
    return use.name
               ? format(
                     "the port cures are not applied for %s, whose wavefront has 64 lanes: %s:%zu depends on "
                     "that number by %s, and nothing shows that it was ported from CUDA's 32",
                     pass.processor ? pass.processor : "the default arch", use.path, use.line, use.name)
               : NULL;
}

/* A file that gets the same list with none of nvcc's flags keeps it as one macro. */
static const char *objection_to_macro_list(const struct guarded_source *source)
{
    struct command *without = command_copy(source->cured);
    for (const struct change *change = source->cured->changes; change; change = change->next) {
        const char *macro = change->new ? after_prefix(change->new, "-D") : NULL;
        if (macro && *macro && guard_facts_of(source->cured, change->rule).parts_macro_lists)
            command_add(without, "-U%.*s", (int)strcspn(macro, "="), macro);
    }
    if (without->count == source->cured->count ||
        !source_may_have_project_headers(source->cured, command_find_source(source->cured, 0)))
        return NULL;
    const struct preprocessed *parted = reading_of(source->cured, source->passes[0]);
    for (const struct inclusion *each = parted->inclusions; each; each = each->next) {
        const struct difference *at =
            each->is_source ? NULL : differences_in(each, parted, reading_of(without, source->passes[0]));
        if (at)
            return format(
                "nvcc's flags are not translated, because %s:%zu depends on a list of macros that other "
                "files may get as one; give each macro an option of its own",
                each->path, at->line);
    }
    return NULL;
}

struct objection ports_objection(const struct guarded_source *source)
{
    struct objection objection = {first_port_rule(source->cured), NULL};
    objection.text = objection.rule ? objection_to_macro_list(source) : NULL;
    if (objection.text)
        return objection;
    if (!objection.rule || source->pass_count <= FIRST_DEVICE_PASS || !is_worth_reading(source))
        return (struct objection){0};
    for (size_t i = FIRST_DEVICE_PASS; i < source->pass_count && !objection.text; i++) {
        const char *processor = source->passes[i].processor;
        bool is_wide = !processor || command_lanes(source->cured, processor) != 32;
        if (!is_wide && i != FIRST_DEVICE_PASS)
            continue;
        const struct preprocessed *reading = reading_of(source->cured, source->passes[i]);
        if (!reading->has_output) {
            objection = objection_to_unread(source, reading, objection.rule);
            break;
        }
        /* This try is going to fail, and the header may be the one that shows the port. */
        if (missing_headers(reading->errors).count)
            break;
        if (is_wide && !warps_decide_on_lanes(source, i))
            objection.text = objection_to_lanes(source, reading, source->passes[i]);
        if (!objection.text && i == FIRST_DEVICE_PASS)
            objection.text = objection_to_branches(source, reading);
    }
    bool is_for_flags = guard_facts_of(source->cured, objection.rule).translates_nvcc;
    return objection.text && !(is_for_flags && builds_with_nvcc_flags(source)) ? objection
                                                                               : (struct objection){0};
}
