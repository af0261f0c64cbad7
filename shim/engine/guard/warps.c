/* Warps of 32 lanes are exact only for some code. The compiler's IR shows whether a source is such code. */
#include "command/edit.h"
#include "engine/guard/guard.h"
#include "inspect/device/meetings.h"
#include "inspect/device/warp_build.h"
#include "inspect/device/wide_masks.h"
#include "inspect/device/width.h"
#include "inspect/processors.h"
#include "inspect/sources/differences.h"
#include "inspect/sources/front_end.h"
#include "inspect/sources/lanes.h"

/* What a command without such an arch is compared with. Every supported clang knows it. */
#define SOME_NARROW_PROCESSOR "gfx1030"

static const char *rule_that_supplies_warps(const struct command *cmd)
{
    for_each_string (rule, guarded_rules_of(cmd))
        if (guard_facts_of(cmd, rule).supplies_warps)
            return rule;
    return NULL;
}

static bool is_relocatable(const struct guarded_source *source)
{
    return command_has_flag(source->cured, OPT_RDC, OPT_NO_RDC);
}

static unsigned lanes_of(const struct guarded_source *source, struct compiler_pass pass)
{
    return pass.processor ? command_lanes(source->cured, pass.processor) : 64;
}

static const struct device_code *code_of(const struct command *cmd, struct compiler_pass pass)
{
    struct command *marked = command_copy(cmd);
    command_add(marked, WARP_MARKERS_OPTION);
    return reading_of_device_code(marked, pass, reading_of(cmd, pass));
}

static struct unported first_difference(const struct preprocessed *one, const struct preprocessed *other)
{
    for (const struct inclusion *each = one->inclusions; each; each = each->next) {
        const struct difference *at =
            matches_any(each->file, PORTED_FILES) ? NULL : differences_in(each, one, other);
        if (at)
            return (struct unported){"the arch", each->path, at->line};
    }
    return (struct unported){0};
}

/* Archs of one size that read the project alike share one compile. */
static bool repeats_earlier_pass(const struct guarded_source *source, size_t index)
{
    for (size_t i = FIRST_DEVICE_PASS; i < index; i++)
        if (lanes_of(source, source->passes[i]) == lanes_of(source, source->passes[index]) &&
            !first_difference(reading_of(source->cured, source->passes[index]),
                              reading_of(source->cured, source->passes[i]))
                 .name)
            return true;
    return false;
}

/* NULL for a pass that needs no compile of its own. */
static const struct device_code *code_of_pass(const struct guarded_source *source, size_t index)
{
    return index >= source->pass_count || repeats_earlier_pass(source, index)
               ? NULL
               : code_of(source->cured, source->passes[index]);
}

static const struct device_code *first_failed_pass(const struct guarded_source *source)
{
    for (size_t i = FIRST_DEVICE_PASS; i < source->pass_count; i++) {
        const struct device_code *code = code_of_pass(source, i);
        if (code && code->error)
            return code;
    }
    return NULL;
}

static bool runs_warps(const struct guarded_source *source, const struct device_code *code)
{
    return code && !code->error && uses_warps_of_32(code->plain, is_relocatable(source));
}

bool warps_decide_on_lanes(const struct guarded_source *source, size_t index)
{
    if (!rule_that_supplies_warps(source->cured))
        return false;
    const struct device_code *code = code_of_pass(source, index);
    return !code || code->error || runs_warps(source, code);
}

static struct ir_finding finding_in_text(struct unported use, const char *pattern)
{
    return (struct ir_finding){use.name ? format(pattern, use.name) : NULL,
                               {.path = use.path, .line = use.line}};
}

/* A build system has its branch for AMD outside the source. If the IR shows groups of 64 threads, any 64
 * there is taken for their size. Else only its name can tell, as for the shape of a block on the host. */
static struct ir_finding size_64_in(const struct command *cmd, struct compiler_pass pass)
{
    bool is_used = groups_threads_by_64(code_of(cmd, pass)->optimized);
    for_each_string (argument, command_argv(cmd))
        if (matches_any(argument, "-D*=* [!-]*=6*") && describes_warp_of_64(argument, is_used))
            return (struct ir_finding){format("gets a warp size of 64 from %s", argument),
                                       {.path = cmd->args[command_find_source(cmd, 0)].text}};
    return finding_in_text(size_64_for_amd(reading_of(cmd, pass), is_used), "has %s in a branch for AMD");
}

static struct ir_finding fault_with_32_lanes(const struct command *cmd, struct compiler_pass pass)
{
    struct ir_finding finding = size_64_in(cmd, pass);
    return finding.what ? finding : fault_in_wavefront(code_of(cmd, pass)->optimized, 32);
}

/* The same source for a GPU with 32 lanes. */
struct twin {
    const struct command *cmd;
    struct compiler_pass pass;
    struct strings processors; /* those of the command that have 32 lanes */
};

static struct twin twin_of(const struct guarded_source *source)
{
    struct twin twin = {
        source->cured, {source->passes[FIRST_DEVICE_PASS].option, SOME_NARROW_PROCESSOR}, {0}};
    for (size_t i = FIRST_DEVICE_PASS; i < source->pass_count; i++)
        if (lanes_of(source, source->passes[i]) == 32)
            strings_add(&twin.processors, source->passes[i].processor);
    if (twin.processors.count) {
        twin.pass.processor = twin.processors.items[0];
    } else {
        struct command *narrow = command_copy(source->cured);
        command_add(narrow, "-mno-wavefrontsize64");
        twin.cmd = narrow;
    }
    return twin;
}

static struct ir_finding fault_with_64_lanes(const struct guarded_source *source, struct compiler_pass pass,
                                             const struct twin *twin)
{
    const struct preprocessed *reading = reading_of(source->cured, pass);
    const struct device_code *wide = code_of(source->cured, pass), *narrow = code_of(twin->cmd, twin->pass);
    struct ir_finding finding = finding_in_text(
        size_asked_by_host(reading_of(source->cured, source->passes[0])), "depends on that number by %s");
    if (!finding.what)
        finding =
            finding_in_text(first_difference(reading, reading_of(twin->cmd, twin->pass)), "depends on %s");
    const char *error = wide->error ? wide->error : narrow->error;
    if (!finding.what && error)
        finding =
            (struct ir_finding){format("does not compile at both sizes (%s)", error), {.path = source->path}};
    if (!finding.what)
        finding = use_of_hardware_width(wide->plain, narrow->plain, is_relocatable(source));
    if (!finding.what)
        finding = shuffle_beyond_warp(wide->optimized);
    if (!finding.what)
        finding = size_64_in(source->cured, pass);
    return finding.what ? finding : fault_in_wavefront(wide->optimized, 64);
}

static const char *advice_for_32_lanes(const struct twin *twin)
{
    if (code_of(twin->cmd, twin->pass)->error || fault_with_32_lanes(twin->cmd, twin->pass).what)
        return "";
    return twin->processors.count
               ? format("; the file builds for %s alone", strings_join(&twin->processors, ","))
               : "; the file builds for archs with 32 lanes";
}

static const char *refusal(const struct guarded_source *source, struct compiler_pass pass,
                           struct ir_finding finding)
{
    struct twin twin = twin_of(source);
    return format("32-bit masks are not cured for %s, whose wavefront has %u lanes: %s%s %s%s",
                  pass.processor ? pass.processor : "the default arch", lanes_of(source, pass),
                  finding.place.path, finding.place.line ? format(":%zu", finding.place.line) : "",
                  finding.what, lanes_of(source, pass) == 32 ? "" : advice_for_32_lanes(&twin));
}

/* Relocatable sources of one command can call each other, so they are judged together. */
static const char *objection_to_pass(const struct guarded_source *sources, size_t count, size_t index)
{
    const struct ir_module **modules = alloc(count * sizeof(struct ir_module *));
    const struct guarded_source *with_warps = NULL;
    size_t module_count = 0;
    for (const struct guarded_source *source = sources; source < sources + count; source++)
        if (!with_warps && runs_warps(source, code_of_pass(source, index)))
            with_warps = source;
    if (!with_warps)
        return NULL;
    struct compiler_pass pass = with_warps->passes[index];
    unsigned lanes = lanes_of(with_warps, pass);
    if (!lanes)
        return format("32-bit masks are not cured for %s, because its number of lanes is not known",
                      pass.processor);
    for (const struct guarded_source *source = sources; source < sources + count; source++) {
        if (index >= source->pass_count ||
            !(runs_warps(source, code_of_pass(source, index)) || (lanes == 64 && is_relocatable(source))))
            continue;
        struct twin twin = twin_of(source);
        struct ir_finding finding =
            lanes == 32 ? fault_with_32_lanes(source->cured, pass) : fault_with_64_lanes(source, pass, &twin);
        if (finding.what)
            return refusal(source, pass, finding);
        modules[module_count++] = code_of(source->cured, pass)->plain;
    }
    struct ir_finding finding = {0};
    if (lanes == 64 && is_relocatable(with_warps))
        finding = call_across_files(modules, module_count);
    return finding.what ? refusal(with_warps, pass, finding) : NULL;
}

/* It counts even if no kernel reaches the file's 32-bit masks, which still show what it was written for. */
static const char *objection_to_wide_masks(const struct guarded_source *source)
{
    for (size_t i = FIRST_DEVICE_PASS; i < source->pass_count; i++) {
        const struct device_code *code = code_of_pass(source, i);
        if (!code || lanes_of(source, source->passes[i]) != 64)
            continue;
        struct ir_finding finding = mask_for_lower_half(code->plain, is_relocatable(source));
        if (finding.what)
            return refusal(source, source->passes[i], finding);
    }
    return NULL;
}

/* An error in the source is left to the try, which may call for another cure. One that is about the warp
 * functions themselves was clearer without them. */
static const char *objection_to_error(const char *error)
{
    if (!strstr(error, "error: "))
        return format("32-bit masks are not cured, because the source could not be inspected: %s", error);
    return matches_any(error, "*error:*call?to?'__*_sync'*")
               ? format("32-bit masks are not cured, because the source does not compile with CUDA's "
                        "functions: %s",
                        error)
               : NULL;
}

static struct meetings meetings_of(const struct guarded_source *sources, size_t count)
{
    struct meetings meetings = {0};
    for (const struct guarded_source *source = sources; source < sources + count; source++) {
        for (size_t i = FIRST_DEVICE_PASS; i < source->pass_count; i++) {
            const struct device_code *code = code_of_pass(source, i);
            if (code)
                add_meetings(&meetings, code->optimized, is_relocatable(source));
        }
    }
    return meetings;
}

static const char *objection_to_meetings(const struct guarded_source *sources, size_t count)
{
    struct meetings meetings = meetings_of(sources, count);
    struct ir_finding finding = undecided_meeting(&meetings);
    return finding.what ? format("32-bit masks are not cured: %s:%zu %s", finding.place.path,
                                 finding.place.line, finding.what)
                        : NULL;
}

static bool calls_supplied_function(const struct ir_module *module)
{
    for_each_function (function, module)
        if (function->instructions &&
            matches_any(ir_place_of_function(module, function).path, "*/cuda/warp.h */port/bit_counts.h"))
            return true;
    return false;
}

/* The headers reach each source of a command, and some of their functions win against HIP's. The flags change
 * no meaning, so both sides get them. */
static const char *objection_to_other_source(const struct guarded_source *source, const char *rule,
                                             const char *checks)
{
    for (size_t i = FIRST_DEVICE_PASS; i < source->pass_count; i++) {
        const struct device_code *marked = code_of_pass(source, i);
        if (!marked || runs_warps(source, marked) || !calls_supplied_function(marked->plain))
            continue;
        struct command *without = command_copy(source->given), *with = command_copy(source->cured);
        strings_add(&without->withheld, rule);
        engine_run_phases(without, FIRST_PHASE_OF_A_SOURCE, PHASE_DELIVERY);
        for_each_string (flag, warp_flags())
            command_add(without, "%s", flag);
        command_add(with, "%s", checks);
        const struct preprocessed *reading = reading_of(source->cured, source->passes[i]);
        const struct device_code *before = reading_of_device_code(without, source->passes[i], reading);
        if (before->error)
            return NULL;
        const struct device_code *after = reading_of_device_code(with, source->passes[i], reading);
        if (after->error)
            return format("32-bit masks are not cured: %s", after->error);
        struct ir_finding finding = first_other_code(before->optimized, after->optimized);
        if (finding.what)
            return format(
                "32-bit masks are not cured, because %s builds without CUDA's functions, and %s:%zu "
                "%s with them; compile it by a command of its own",
                source->path, finding.place.path, finding.place.line, finding.what);
    }
    return NULL;
}

static const char *objection_to_other_sources(const struct guarded_source *sources, size_t count,
                                              const char *rule)
{
    struct meetings meetings = meetings_of(sources, count);
    const char *text = NULL;
    for (size_t i = 0; i < count && !text; i++)
        text = objection_to_other_source(&sources[i], rule, option_for_checks(&meetings));
    return text;
}

struct objection warps_objection(const struct guarded_source *sources, size_t count)
{
    struct objection objection = {count ? rule_that_supplies_warps(sources->cured) : NULL, NULL};
    size_t pass_count = 0;
    for (const struct guarded_source *source = sources; objection.rule && source < sources + count;
         source++) {
        const struct device_code *failed = first_failed_pass(source);
        if (failed && (objection.text = objection_to_error(failed->error)))
            return objection;
        if (failed)
            return (struct objection){0};
        pass_count = source->pass_count > pass_count ? source->pass_count : pass_count;
    }
    for (size_t i = FIRST_DEVICE_PASS; i < pass_count && !objection.text; i++)
        objection.text = objection_to_pass(sources, count, i);
    if (objection.rule && !objection.text)
        objection.text = objection_to_meetings(sources, count);
    for (size_t i = 0; objection.rule && i < count && !objection.text; i++)
        objection.text = objection_to_wide_masks(&sources[i]);
    if (objection.rule && count > 1 && !objection.text)
        objection.text = objection_to_other_sources(sources, count, objection.rule);
    return objection.text ? objection : (struct objection){0};
}

void add_warp_checks(struct command *cured, const struct guarded_source *sources, size_t count)
{
    const char *rule = rule_that_supplies_warps(cured);
    if (!rule)
        return;
    cured->rule = rule;
    for (const struct guarded_source *source = sources; source < sources + count; source++) {
        if (first_failed_pass(source)) {
            command_because(cured, "The source has other errors, so its warps could not be checked.");
            command_add(cured, WARP_MARKERS_OPTION);
            return;
        }
    }
    struct meetings meetings = meetings_of(sources, count);
    command_because(cured,
                    "Only these calls of warp functions can have to meet one in another arm of a branch.");
    command_add(cured, "%s", option_for_checks(&meetings));
}
