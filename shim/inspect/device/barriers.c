#include "inspect/device/barriers.h"

#include "inspect/device/bounds.h"
#include "inspect/device/divergence.h"

#include <stdint.h>

/* For each block, whether it calls a function for which REACHES is set. */
static bool *blocks_that_call(const struct ir_function *function, const bool *reaches)
{
    bool *calls = alloc(function->block_count);
    for_each_instruction (each, function)
        calls[each->block] |= each->callee && reaches[each->callee->index];
    return calls;
}

/* A block of ARM that is not in OTHER_ARM and for which CALLS is set, or SIZE_MAX. */
static size_t call_only_in(const struct flow *flow, const bool *calls, const bool *arm, const bool *other_arm)
{
    for (size_t i = 0; i < flow->function->block_count; i++)
        if (calls[i] && arm[i] && !other_arm[i])
            return i;
    return SIZE_MAX;
}

static size_t barrier_in_two_arms(const struct flow *flow, size_t block, const bool *has_barrier)
{
    size_t count = flow->function->blocks[block].successor_count;
    for (size_t i = 0; i < count; i++) {
        const bool *arm = flow_arm(flow, block, i);
        for (size_t j = 0; j < i; j++) {
            const bool *other_arm = flow_arm(flow, block, j);
            size_t found = call_only_in(flow, has_barrier, arm, other_arm);
            if (found != SIZE_MAX && call_only_in(flow, has_barrier, other_arm, arm) != SIZE_MAX)
                return found;
        }
    }
    return SIZE_MAX;
}

/* The condition of the branch that ends BLOCK, if a thread computes it only once. */
static const struct ir_instruction *fixed_condition(const struct flow *flow, size_t block)
{
    const struct ir_instruction *branch = flow->function->blocks[block].last;
    if (!ir_is(branch, "br") || !branch->operand_count)
        return NULL;
    for (size_t i = 0; i < flow->function->block_count; i++)
        if (flow->loop[i] && flow->loop[i][branch->operands[0]->block])
            return NULL;
    return branch->operands[0];
}

/* For threads that have gone the way TAKEN and are now at the block INDEX. A caller may have a barrier. */
static bool can_reach_barrier(const struct flow *flow, const bool *has_barrier, struct way taken,
                              size_t index, bool *is_seen)
{
    const struct ir_block *block = &flow->function->blocks[index];
    if (is_seen[index] || flow_traps(flow, index))
        return false;
    is_seen[index] = true;
    if (has_barrier[index] || (!block->successor_count && !flow->function->is_kernel))
        return true;
    const struct ir_instruction *condition = fixed_condition(flow, index);
    bool repeats_test = condition && condition == fixed_condition(flow, taken.block);
    for (size_t i = 0; i < block->successor_count; i++)
        if ((repeats_test ? i == taken.successor : !is_ruled_out(flow, (struct way){index, i}, taken)) &&
            can_reach_barrier(flow, has_barrier, taken, block->successors[i], is_seen))
            return true;
    return false;
}

static const bool *arm_with_next_round(const struct flow *flow, size_t block, size_t successor)
{
    bool *arm = flow_arm(flow, block, successor);
    const bool *loop = flow_loop(flow, block);
    arm[block] = loop && loop[flow->function->blocks[block].successors[successor]];
    return arm;
}

/* In CUDA, threads that skip a barrier meet it at their next one. Here they would wait for the arm to end. */
static size_t skipped_barrier(const struct flow *flow, size_t block, const bool *has_barrier)
{
    const struct ir_block *from = &flow->function->blocks[block];
    for (size_t i = 0; i < from->successor_count; i++) {
        const bool *arm = arm_with_next_round(flow, block, i);
        for (size_t j = 0; j < from->successor_count; j++) {
            size_t found = call_only_in(flow, has_barrier, arm, arm_with_next_round(flow, block, j));
            if (found != SIZE_MAX &&
                can_reach_barrier(flow, has_barrier, (struct way){block, j}, from->successors[j],
                                  alloc(flow->function->block_count)))
                return found;
        }
    }
    return SIZE_MAX;
}

/* Else each loop with a barrier whose bound is an argument, as in a block's reduction, would be refused. */
static const bool *branches_with_uniform_arguments(struct flow flow)
{
    struct ir_function as_kernel = *flow.function;
    as_kernel.is_kernel = true;
    flow.function = &as_kernel;
    return branches_that_may_part_wavefront(&flow);
}

struct ir_finding split_barrier(const struct ir_module *module)
{
    const bool *reaches_barrier = ir_functions_that_reach(module, BARRIERS);
    for_each_function (function, module) {
        if (!function->instructions || !reaches_barrier[function->index])
            continue;
        struct flow flow = flow_of(function);
        const bool *is_divergent = branches_that_may_part_wavefront(&flow);
        const bool *is_divergent_itself =
            function->is_kernel ? is_divergent : branches_with_uniform_arguments(flow);
        const bool *has_barrier = blocks_that_call(function, reaches_barrier);
        size_t found = SIZE_MAX;
        for (size_t i = 0; i < function->block_count && found == SIZE_MAX; i++) {
            if (!is_divergent[i] || ir_origin(module, function, function->blocks[i].last).is_toolchains)
                continue;
            void *mark = alloc_mark();
            found = barrier_in_two_arms(&flow, i, has_barrier);
            if (found == SIZE_MAX && is_divergent_itself[i])
                found = skipped_barrier(&flow, i, has_barrier);
            alloc_release(mark);
        }
        for_each_instruction (each, function)
            if (each->block == found && each->callee && reaches_barrier[each->callee->index])
                return (struct ir_finding){"has a barrier in one arm of a branch, which other threads can "
                                           "skip on their way to another",
                                           ir_place_of(module, function, each)};
    }
    return (struct ir_finding){0};
}
