#include "inspect/device/width.h"

#include "inspect/device/divergence.h"

#include <ctype.h>

/* All that the GPU offers to work across a wavefront, or to learn its width or a place in it. */
#define ACROSS_LANES                                                                                         \
    "llvm.amdgcn.mbcnt* llvm.amdgcn.*ballot* llvm.amdgcn.[if]cmp* llvm.amdgcn.ds.*permute* "                 \
    "llvm.amdgcn.ds.swizzle llvm.amdgcn.*dpp* llvm.amdgcn.*lane* llvm.amdgcn.wavefrontsize "                 \
    "llvm.amdgcn.wave.[ir]* llvm.amdgcn.*mfma* llvm.amdgcn.*wmma* llvm.read_register* __ockl_wf* "           \
    "__ockl_*lane*"

/* Their results are the same at both sizes, though they use the whole wavefront. */
#define HEADERS_FOR_BLOCKS "*/block/* */hipshim/*_atomics.h"
#define HEADERS_WITH_WIDTHS "*/warp/* *cooperative_groups* */cooperative_groups/*"
#define NAMES_FOR_WAVEFRONTS "*WarpStriped* *warp_striped* *coalesced*"
#define WIDTH_OF_64 "*L[ij]64E*"

static bool is_root(const struct ir_function *function, bool is_relocatable)
{
    return function->is_kernel || function->is_in_a_variable || (is_relocatable && function->is_exported);
}

bool *reached_functions(const struct ir_module *module, bool is_relocatable, const bool *only)
{
    bool *is_reached = alloc(module->function_count + 1);
    for_each_function (function, module)
        if (is_root(function, is_relocatable) && (!only || only[function->index]))
            ir_mark_reached(function, is_reached);
    return is_reached;
}

bool uses_warps_of_32(const struct ir_module *module, bool is_relocatable)
{
    const struct ir_function *marker = ir_function_named(module, WARP_MARKER);
    return marker && reached_functions(module, is_relocatable, NULL)[marker->index];
}

/* The part of a mangled name that comes before its template arguments. */
static const char *readable_name(const char *name)
{
    struct strings parts = {0};
    const char *at = after_prefix(name, "_Z");
    for (at = at ? at + strspn(at, "NKL") : ""; isdigit((unsigned char)*at);) {
        size_t length = 0;
        for (; isdigit((unsigned char)*at); at++)
            length = length * 10 + (*at - '0');
        length = strnlen(at, length);
        strings_add(&parts, text_copy(at, length));
        at += length;
    }
    return parts.count ? strings_join(&parts, "::") : name;
}

struct inspection {
    const struct ir_module *module;
    const bool *works_across_lanes, *has_meeting;
};

static bool is_library_call(const struct inspection *in, const struct ir_instruction *call,
                            const char *headers)
{
    if (!call->callee || !call->callee->instructions || ir_calls(call, NAMES_FOR_WAVEFRONTS))
        return false;
    struct ir_place place = ir_place_of_function(in->module, call->callee);
    return place.is_toolchains && matches_any(place.path, headers);
}

static bool spans_wavefront(const struct inspection *in, const struct ir_instruction *call)
{
    const struct ir_function *callee = call->callee;
    if (!callee || !in->works_across_lanes[callee->index])
        return false;
    if (!callee->instructions)
        return true;
    struct ir_place place = ir_place_of_function(in->module, callee);
    return place.is_toolchains &&
           !(in->has_meeting[callee->index] && ends_with(place.path, "/cuda/warp.h")) &&
           !is_library_call(in, call, HEADERS_FOR_BLOCKS) &&
           !(is_library_call(in, call, HEADERS_WITH_WIDTHS) && !ir_calls(call, WIDTH_OF_64));
}

/* Steps over what the modules number each in its own way, and over the size of a library's object. */
static const char *after_incidentals(const char *at)
{
    for (;;) {
        if ((*at == '#' || *at == '.') && isdigit((unsigned char)at[1]) &&
            (*at == '#' || !isdigit((unsigned char)at[-1])))
            at += 1 + strspn(at + 1, "0123456789");
        else if (after_prefix(at, " dereferenceable("))
            at += strcspn(at, ")");
        else
            return at;
    }
}

static bool is_same(const struct ir_instruction *one, const struct ir_instruction *other)
{
    for (const char *a = one->text, *b = other->text; *a == *b;
         a = after_incidentals(a + 1), b = after_incidentals(b + 1))
        if (!*a)
            return true;
    return ir_calls(one, "llvm.lifetime.*");
}

struct ir_finding first_other_code(const struct ir_module *module, const struct ir_module *other)
{
    for_each_function (function, module) {
        const struct ir_function *twin = ir_function_named(other, function->name);
        for_each_instruction (each, function) {
            size_t index = each - function->instructions;
            if (!twin || index >= twin->instruction_count || !is_same(each, &twin->instructions[index]))
                return (struct ir_finding){"would be other code", ir_place_of(module, function, each)};
        }
    }
    return (struct ir_finding){0};
}

/* HIP's functions with a mask of 64 bits say how wide they are, so a kernel may use them instead of ours. */
static bool is_on_line_of_wide_mask(const struct inspection *in, const struct ir_function *function,
                                    const struct ir_instruction *instruction)
{
    size_t line = ir_origin(in->module, function, instruction).line;
    for_each_instruction (each, function)
        if (ir_calls(each, "_Z*_sync*") && ir_place_of_function(in->module, each->callee).is_toolchains &&
            ir_origin(in->module, function, each).line == line)
            return true;
    return false;
}

static struct ir_finding use_in_function(const struct inspection *in, const struct ir_function *function,
                                         const struct ir_function *twin, bool runs_with_warps)
{
    const char *differs = "is other code with 64 lanes than with 32";
    if (!twin)
        return (struct ir_finding){differs, ir_place_of_function(in->module, function)};
    struct ir_finding difference = {0};
    for_each_instruction (each, function) {
        size_t index = each - function->instructions;
        bool spans = spans_wavefront(in, each);
        bool is_other = !difference.what &&
                        (index >= twin->instruction_count || !is_same(each, &twin->instructions[index])) &&
                        !is_library_call(in, each, HEADERS_FOR_BLOCKS);
        if ((!spans && !is_other) || (!runs_with_warps && is_on_line_of_wide_mask(in, function, each)))
            continue;
        /* HIP 7's warpSize is an object of a class without a name. */
        const char *name = !spans                            ? NULL
                           : strstr(each->text, "@warpSize") ? "warpSize"
                                                             : readable_name(each->callee->name);
        struct ir_place place = ir_place_of(in->module, function, each);
        if (spans)
            return (struct ir_finding){format("depends on that number by %s", name), place};
        difference = (struct ir_finding){differs, place};
    }
    return difference;
}

struct ir_finding use_of_hardware_width(const struct ir_module *wide, const struct ir_module *narrow,
                                        bool is_relocatable)
{
    struct inspection in = {wide, ir_functions_that_reach(wide, ACROSS_LANES),
                            ir_functions_that_reach(wide, MEETING_MARKER)};
    const bool *can_run = reached_functions(wide, is_relocatable, NULL);
    const bool *with_warps =
        reached_functions(wide, is_relocatable, ir_functions_that_reach(wide, WARP_MARKER));
    struct ir_finding finding = {0};
    for_each_function (function, wide)
        if (!finding.what && function->instructions && can_run[function->index] &&
            !ir_place_of_function(wide, function).is_toolchains)
            finding = use_in_function(&in, function, ir_function_named(narrow, function->name),
                                      with_warps[function->index]);
    return finding;
}

struct ir_finding shuffle_beyond_warp(const struct ir_module *module)
{
    for_each_function (function, module) {
        for_each_instruction (each, function) {
            long value;
            const char *what = NULL;
            if (!ir_calls(each, WARP_MARKER))
                continue;
            if (ir_constant_argument(each, 1, &value) && value > 32)
                what = format("shuffles with a 32-bit mask and a width of %ld", value);
            else if (ir_constant_argument(each, 0, &value) && (value < 0 || value >= 32))
                what = format("shuffles with a 32-bit mask and a distance or lane of %ld", value);
            if (what)
                return (struct ir_finding){what, ir_place_of(module, function, each)};
        }
    }
    return (struct ir_finding){0};
}

static bool divides_by_64(const struct ir_instruction *instruction)
{
    return matches_any(instruction->text, "and?*,?63 and?*,?-64 [us]rem?*,?64 [us]div?*,?64 [la]shr?*,?6");
}

bool groups_threads_by_64(const struct ir_module *module)
{
    const bool *has_warps = ir_functions_that_reach(module, WARP_MARKER);
    for_each_function (function, module) {
        struct flow flow;
        const struct spread *values = NULL;
        for_each_instruction (each, function) {
            if (!has_warps[function->index] || !each->operand_count || !divides_by_64(each))
                continue;
            if (!values) {
                flow = flow_of(function);
                values = divergence_of(&flow, ROWS_OF_WHOLE_WARPS).values;
            }
            if (values[each->operands[0] - function->instructions].counts_lanes)
                return true;
        }
    }
    return shuffle_beyond_warp(module).what;
}

static bool is_defined_in_any(const struct ir_module *const *modules, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        const struct ir_function *function = ir_function_named(modules[i], name);
        if (function && function->instructions)
            return true;
    }
    return false;
}

static bool is_run_by_any(const struct ir_module *const *modules, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        const struct ir_function *function = ir_function_named(modules[i], name);
        if (function && reached_functions(modules[i], !function->instructions, NULL)[function->index])
            return true;
    }
    return false;
}

struct ir_finding call_across_files(const struct ir_module *const *modules, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct ir_module *module = modules[i];
        const bool *has_warps = ir_functions_that_reach(module, WARP_MARKER);
        const bool *with_warps = reached_functions(module, true, has_warps);
        for_each_function (function, module) {
            if (!with_warps[function->index] || ir_place_of_function(module, function).is_toolchains)
                continue;
            if (function->is_exported && has_warps[function->index] &&
                !is_run_by_any(modules, count, function->name))
                return (struct ir_finding){
                    "has a 32-bit mask in a function for other files, which may count on that number",
                    ir_place_of_function(module, function)};
            for_each_instruction (each, function)
                if (each->callee && !ir_calls(each, "llvm.* __* hipshim_marks_*") &&
                    !is_defined_in_any(modules, count, each->callee->name))
                    return (struct ir_finding){
                        format("calls %s of another file, which may count on that number",
                               readable_name(each->callee->name)),
                        ir_place_of(module, function, each)};
        }
    }
    return (struct ir_finding){0};
}
