#include "inspect/device/wide_masks.h"

#include "inspect/device/width.h"

/* A variable can be computed from itself, and a function can call itself. */
enum {
    MOST_STEPS = 4096,
    MOST_DEPTH = 32
};

struct trace {
    const struct ir_module *module;
    const bool *can_run;
    size_t steps, depth;
};

static bool fits_32_bits(struct trace *trace, const struct ir_function *function,
                         const struct ir_instruction *user, size_t index);

static bool fits_in_some_call(struct trace *trace, const struct ir_function *callee, size_t argument)
{
    for_each_function (caller, trace->module)
        for (size_t i = 0; trace->can_run[caller->index] && i < caller->instruction_count; i++)
            if (caller->instructions[i].callee == callee &&
                fits_32_bits(trace, caller, &caller->instructions[i], argument))
                return true;
    return false;
}

/* Whether FUNCTION stores at ADDRESS, or returns if that is NULL, only such values. */
static bool gives_only_32_bits(struct trace *trace, const struct ir_function *function,
                               const struct ir_instruction *address)
{
    bool gives = false;
    for_each_instruction (each, function) {
        if (address ? !ir_is(each, "store") || ir_operand(each, 1).value != address : !ir_is(each, "ret"))
            continue;
        if (!fits_32_bits(trace, function, each, 0))
            return false;
        gives = true;
    }
    return gives;
}

static bool result_fits(struct trace *trace, const struct ir_function *function,
                        const struct ir_instruction *value)
{
    if (value->callee)
        return gives_only_32_bits(trace, value->callee, NULL);
    if (ir_is(value, "load"))
        return ir_operand(value, 1).value && gives_only_32_bits(trace, function, ir_operand(value, 1).value);
    if (ir_is(value, "lshr"))
        return fits_32_bits(trace, function, value, 0);
    if (ir_is(value, "and"))
        return fits_32_bits(trace, function, value, 0) || fits_32_bits(trace, function, value, 1);
    if (ir_is(value, "or") || ir_is(value, "xor"))
        return fits_32_bits(trace, function, value, 0) && fits_32_bits(trace, function, value, 1);
    if (ir_is(value, "select"))
        return fits_32_bits(trace, function, value, 1) && fits_32_bits(trace, function, value, 2);
    size_t index = 0;
    for (const char *at = value->text; ir_is(value, "phi") && (at = strstr(at + 1, "[ ")); index += 2)
        if (!fits_32_bits(trace, function, value, index))
            return false;
    return ir_is(value, "phi") || ir_is(value, "zext");
}

/* Of the operand of USER at INDEX. The front end stores each argument before it is used. */
static bool fits_32_bits(struct trace *trace, const struct ir_function *function,
                         const struct ir_instruction *user, size_t index)
{
    struct ir_operand operand = ir_operand(user, index);
    if (operand.is_constant)
        return (unsigned long)operand.constant >> 32 == 0;
    if (++trace->steps > MOST_STEPS || trace->depth == MOST_DEPTH)
        return false;
    trace->depth++;
    bool fits = operand.value ? result_fits(trace, function, operand.value)
                              : user->uses_argument && fits_in_some_call(trace, function, operand.constant);
    trace->depth--;
    return fits;
}

static bool has_wide_mask(const struct ir_module *module, const struct ir_instruction *call)
{
    return ir_calls(call, "_Z*_sync*") && strstr(call->text, format("@%s(i64 ", call->callee->name)) &&
           ir_place_of_function(module, call->callee).is_toolchains;
}

struct ir_finding mask_for_lower_half(const struct ir_module *module, bool is_relocatable)
{
    const bool *can_run = reached_functions(module, is_relocatable, NULL);
    for_each_function (function, module) {
        if (!function->instructions || !can_run[function->index] ||
            ir_place_of_function(module, function).is_toolchains)
            continue;
        for_each_instruction (each, function)
            if (has_wide_mask(module, each) &&
                fits_32_bits(&(struct trace){.module = module, .can_run = can_run}, function, each, 0))
                return (struct ir_finding){"has a 64-bit mask that names only the lower 32 of them",
                                           ir_place_of(module, function, each)};
    }
    return (struct ir_finding){0};
}
