#include "inspect/device/meetings.h"

#include "inspect/device/flow.h"

#include <stdint.h>

/* For each block, whether it calls a function for which REACHES is set. */
static bool *blocks_that_call(const struct ir_function *function, const bool *reaches)
{
    bool *calls = alloc(function->block_count);
    for_each_instruction (each, function)
        calls[each->block] |= each->callee && reaches[each->callee->index];
    return calls;
}

/* What a call through a pointer, or into another file, does is not known. */
static bool may_call_warp_function(const struct ir_instruction *instruction, const bool *reaches_marker)
{
    const struct ir_function *callee = instruction->callee;
    if (!callee)
        return after_prefix(instruction->text, "call ") && !strstr(instruction->text, " asm ");
    return reaches_marker[callee->index] ||
           (!callee->instructions && !ir_calls(instruction, "llvm.* __* " WARP_MARKER));
}

/* A block of ARM that is not in OTHER_ARM and for which CALLS is set, or SIZE_MAX. */
static size_t call_only_in(const struct flow *flow, const bool *calls, const bool *arm, const bool *other_arm)
{
    for (size_t i = 0; i < flow->function->block_count; i++)
        if (calls[i] && arm[i] && !other_arm[i])
            return i;
    return SIZE_MAX;
}

/* Marks the blocks in which a thread that enters the one at INDEX can call a warp function before a barrier.
 */
static void mark_calls_ahead(const struct ir_function *function, size_t index, const bool *reaches_marker,
                             bool *is_seen, bool *has_call)
{
    const struct ir_block *block = &function->blocks[index];
    if (is_seen[index] || !block->last)
        return;
    is_seen[index] = true;
    for (const struct ir_instruction *each = block->first; each <= block->last; each++) {
        if (ir_calls(each, BARRIERS))
            return;
        has_call[index] |= may_call_warp_function(each, reaches_marker);
    }
    for (size_t i = 0; i < block->successor_count; i++)
        mark_calls_ahead(function, block->successors[i], reaches_marker, is_seen, has_call);
}

/* Lanes that skip a call and come to no other are as good as exited. At a barrier, CUDA would hang. */
static void mark_meetings_of_branch(const struct flow *flow, size_t block, const bool *reaches_marker,
                                    const bool *calls, bool *may_meet)
{
    const struct ir_function *function = flow->function;
    const struct ir_block *branch = &function->blocks[block];
    const bool *none = alloc(function->block_count);
    for (size_t i = 0; i < branch->successor_count; i++) {
        const bool *arm = flow_arm(flow, block, i);
        for (size_t j = 0; j < branch->successor_count && call_only_in(flow, calls, arm, none) != SIZE_MAX;
             j++) {
            bool *later = alloc(function->block_count);
            mark_calls_ahead(function, branch->successors[j], reaches_marker, alloc(function->block_count),
                             later);
            if (call_only_in(flow, calls, arm, flow_arm(flow, block, j)) != SIZE_MAX &&
                call_only_in(flow, calls, later, none) != SIZE_MAX)
                for (size_t k = 0; k < function->block_count; k++)
                    may_meet[k] |= arm[k] || later[k];
        }
    }
}

static bool *blocks_that_may_meet(const struct ir_function *kernel, const bool *reaches_marker)
{
    bool *may_meet = alloc(kernel->block_count), *calls = alloc(kernel->block_count);
    for_each_instruction (each, kernel)
        calls[each->block] |= may_call_warp_function(each, reaches_marker);
    struct flow flow = flow_of(kernel);
    const bool *is_divergent = flow_divergent_branches(&flow, MAY_DIFFER_IN_BLOCK);
    for (size_t i = 0; i < kernel->block_count; i++) {
        void *mark = alloc_mark();
        if (is_divergent[i])
            mark_meetings_of_branch(&flow, i, reaches_marker, calls, may_meet);
        alloc_release(mark);
    }
    return may_meet;
}

bool add_lines_that_may_meet(const struct ir_module *module, struct strings *lines)
{
    const bool *reaches_marker = ir_functions_that_reach(module, MEETING_MARKER);
    for_each_function (function, module) {
        if (!function->instructions || !reaches_marker[function->index])
            continue;
        /* Any other function can be called from two arms. */
        const bool *may_meet = function->is_kernel ? blocks_that_may_meet(function, reaches_marker) : NULL;
        for_each_instruction (each, function) {
            long line;
            if (!ir_calls(each, MEETING_MARKER) || (may_meet && !may_meet[each->block]))
                continue;
            if (!ir_constant_argument(each, 0, &line))
                return false;
            if (!strings_has(lines, format("%ld", line)))
                strings_add(lines, format("%ld", line));
        }
    }
    return true;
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
        const bool *is_divergent = flow_divergent_branches(&flow, MAY_DIFFER_IN_BLOCK);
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
