#include "inspect/device/barriers.h"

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

struct ir_finding split_barrier(const struct ir_module *module)
{
    const bool *reaches_barrier = ir_functions_that_reach(module, BARRIERS);
    for_each_function (function, module) {
        if (!function->instructions || !reaches_barrier[function->index])
            continue;
        struct flow flow = flow_of(function);
        const bool *is_divergent = branches_that_may_part_wavefront(&flow);
        const bool *has_barrier = blocks_that_call(function, reaches_barrier);
        size_t found = SIZE_MAX;
        for (size_t i = 0; i < function->block_count && found == SIZE_MAX; i++) {
            if (!is_divergent[i] || ir_origin(module, function, function->blocks[i].last).is_toolchains)
                continue;
            void *mark = alloc_mark();
            found = barrier_in_two_arms(&flow, i, has_barrier);
            alloc_release(mark);
        }
        for_each_instruction (each, function)
            if (each->block == found && each->callee && reaches_barrier[each->callee->index])
                return (struct ir_finding){
                    "has a barrier in one arm of a branch, which one in another arm must meet",
                    ir_place_of(module, function, each)};
    }
    return (struct ir_finding){0};
}
