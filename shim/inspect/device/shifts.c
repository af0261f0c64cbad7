#include "inspect/device/shifts.h"

#include <stdint.h>

enum {
    LANES = 32,
    UNKNOWN = -1,
    MOST_OPERAND_DEPTH = 10,
    MOST_USER_DEPTH = 4
};

static int64_t result_of_call(const struct ir_instruction *call, unsigned lane)
{
    long axis;
    if (ir_calls(call, "__ockl_get_local_id") && ir_constant_argument(call, 0, &axis))
        return axis ? 0 : lane;
    if (ir_calls(call, "llvm.amdgcn.workitem.id.x") ||
        (ir_calls(call, "llvm.amdgcn.mbcnt.*") && ir_operand(call, 0).constant == -1))
        return lane;
    return ir_calls(call, "llvm.amdgcn.workitem.id.[yz] llvm.amdgcn.workgroup.id.* __ockl_get_group_id")
               ? 0
               : UNKNOWN;
}

static int64_t result_of_operation(const struct ir_instruction *operation, uint32_t a, uint32_t b)
{
    const char *text = operation->text;
    if (ir_is(operation, "icmp"))
        return strstr(text, " eq ")    ? a == b
               : strstr(text, " ne ")  ? a != b
               : strstr(text, " ult ") ? a < b
               : strstr(text, " ugt ") ? a > b
               : strstr(text, " slt ") ? (int32_t)a < (int32_t)b
               : strstr(text, " sgt ") ? (int32_t)a > (int32_t)b
                                       : UNKNOWN;
    return ir_is(operation, "add")                                         ? a + b
           : ir_is(operation, "sub")                                       ? a - b
           : ir_is(operation, "mul")                                       ? a * b
           : ir_is(operation, "and")                                       ? a & b
           : ir_is(operation, "or")                                        ? a | b
           : ir_is(operation, "xor")                                       ? a ^ b
           : ir_is(operation, "shl") && b < 32                             ? a << b
           : ir_is(operation, "lshr") && b < 32                            ? a >> b
           : ir_is(operation, "srem") && (int32_t)a >= 0 && (int32_t)b > 0 ? a % b
                                                                           : (int64_t)UNKNOWN;
}

/* Its low 32 bits in a LANE of the grid's first warp, or UNKNOWN. */
static int64_t value_in_lane(struct ir_operand operand, unsigned lane, int depth)
{
    const struct ir_instruction *value = operand.value;
    if (!value || !depth || ir_is(value, "phi") || matches_any(value->text, "*?i8?* *?i16?* *<*"))
        return operand.is_constant ? (int64_t)(uint32_t)operand.constant : UNKNOWN;
    if (ir_is(value, "call"))
        return result_of_call(value, lane);
    if (value->operand_count && matches_any(value->text, "zext?* freeze?* trunc?*?i32"))
        return value_in_lane((struct ir_operand){.value = value->operands[0]}, lane, depth - 1);
    int64_t a = value_in_lane(ir_operand(value, 0), lane, depth - 1),
            b = value_in_lane(ir_operand(value, 1), lane, depth - 1);
    if (matches_any(value->text, "mul?* and?* select?*,?i1?false") && (!a || !b))
        return 0;
    if (matches_any(value->text, "or?i1?*") && (a == 1 || b == 1))
        return 1;
    if (matches_any(value->text, "select?*,?i1?true,*") && a == 1)
        return 1;
    return a == UNKNOWN || b == UNKNOWN ? UNKNOWN : result_of_operation(value, a, b);
}

/* The successor or choice, from 0, that a branch or select takes in LANE. What the whole first warp does
 * alike is UNKNOWN, since another warp may not. */
static int way_in_lane(const struct ir_instruction *choice, unsigned lane)
{
    struct ir_operand condition = ir_operand(choice, 0);
    int64_t own = value_in_lane(condition, lane, MOST_OPERAND_DEPTH);
    for (unsigned other = 0; own != UNKNOWN && other < LANES; other++)
        if (value_in_lane(condition, other, MOST_OPERAND_DEPTH) != own)
            return !own;
    return UNKNOWN;
}

static void mark_blocks_of_lane(const struct ir_function *function, size_t index, unsigned lane, bool *runs)
{
    const struct ir_block *block = &function->blocks[index];
    if (runs[index] || !block->last)
        return;
    runs[index] = true;
    int way = ir_is(block->last, "br") ? way_in_lane(block->last, lane) : UNKNOWN;
    for (size_t i = 0; i < block->successor_count; i++)
        if (way == UNKNOWN || (size_t)way == i)
            mark_blocks_of_lane(function, block->successors[i], lane, runs);
}

/* With a count of 32 it gives `x | x` here, which is right. */
static bool is_rotate(const struct ir_instruction *user)
{
    if (!ir_is(user, "or") || user->operand_count != 2)
        return false;
    const struct ir_instruction *one = user->operands[0], *other = user->operands[1];
    struct ir_operand a = ir_operand(one, 0), b = ir_operand(other, 0);
    return ((ir_is(one, "shl") && ir_is(other, "lshr")) || (ir_is(one, "lshr") && ir_is(other, "shl"))) &&
           a.value == b.value && a.constant == b.constant;
}

static bool matters_in_lane(const struct ir_function *function, const struct ir_instruction *value,
                            unsigned lane, const bool *runs, int depth)
{
    if (!runs[value->block])
        return false;
    if (!depth || value == function->blocks[value->block].last ||
        (matches_any(value->text, "store?* call?* atomicrmw?* cmpxchg?*") && !ir_calls(value, "llvm.ct*")))
        return true;
    for_each_instruction (user, function) {
        bool uses = false;
        for (size_t i = 0; i < user->operand_count; i++)
            uses |= user->operands[i] == value;
        int way = uses && ir_is(user, "select") ? way_in_lane(user, lane) : UNKNOWN;
        if (uses && (way == UNKNOWN || ir_operand(user, 1 + way).value == value) && !is_rotate(user) &&
            matters_in_lane(function, user, lane, runs, depth - 1))
            return true;
    }
    return false;
}

/* A count that fits in no lane, such as `threadIdx.x - 32`, is meant for another warp. */
static bool fits_in_some_lane(struct ir_operand count)
{
    for (unsigned lane = 0; lane < LANES; lane++) {
        int64_t value = value_in_lane(count, lane, MOST_OPERAND_DEPTH);
        if (value < 32)
            return value != UNKNOWN;
    }
    return false;
}

static const char *fault_of_shift(const struct ir_function *function, const struct ir_instruction *shift)
{
    for (unsigned lane = 0; lane < LANES; lane++) {
        int64_t count = value_in_lane(ir_operand(shift, 1), lane, MOST_OPERAND_DEPTH);
        if (count == UNKNOWN)
            return NULL;
        if (count < 32)
            continue;
        bool *runs = alloc(function->block_count);
        mark_blocks_of_lane(function, 0, lane, runs);
        if (matters_in_lane(function, shift, lane, runs, MOST_USER_DEPTH))
            return format("shifts 32 bits by %d in lane %u, which moves them all out only on NVIDIA's GPUs",
                          (int32_t)count, lane);
    }
    return NULL;
}

struct ir_finding shift_beyond_word(const struct ir_module *module)
{
    for_each_function (function, module) {
        for_each_instruction (each, function) {
            if (!matches_any(each->text, "shl*?i32?*,?%* [la]shr*?i32?*,?%*") ||
                !fits_in_some_lane(ir_operand(each, 1)))
                continue;
            const char *what = fault_of_shift(function, each);
            if (what && !ir_origin(module, function, each).is_toolchains)
                return (struct ir_finding){what, ir_place_of(module, function, each)};
        }
    }
    return (struct ir_finding){0};
}
