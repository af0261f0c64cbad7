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

/* Whether a thread that enters the block at INDEX can exit, or come to a barrier, without a warp function. */
static bool can_leave(const struct ir_function *function, size_t index, bool *is_seen)
{
    const struct ir_block *block = &function->blocks[index];
    if (is_seen[index] || !block->last)
        return false;
    is_seen[index] = true;
    for (const struct ir_instruction *each = block->first; each <= block->last; each++)
        if (ir_calls(each, MEETING_MARKER " " BARRIERS))
            return !ir_calls(each, MEETING_MARKER);
    for (size_t i = 0; i < block->successor_count; i++)
        if (can_leave(function, block->successors[i], is_seen))
            return true;
    return after_prefix(block->last->text, "ret ") != NULL;
}

/* What the lanes can do that are absent from a block. */
struct absent_lanes {
    bool may_call, may_exit;
    bool must_call;         /* those that some branch takes away */
    bool must_call_by_lane; /* and that branch is seen to part the lanes of a warp */
};

struct branch_of_kernel {
    const struct flow *flow;
    size_t block;
    bool is_by_lane;
};

/* Lanes that skip a call and come to no other are as good as exited. At a barrier, CUDA would hang. */
static void note_absent_lanes(struct branch_of_kernel at, const bool *reaches_marker, const bool *calls,
                              struct absent_lanes *absent)
{
    const struct flow *flow = at.flow;
    const struct ir_function *function = flow->function;
    const struct ir_block *branch = &function->blocks[at.block];
    const bool *none = alloc(function->block_count);
    for (size_t i = 0; i < branch->successor_count; i++) {
        const bool *arm = flow_arm(flow, at.block, i);
        for (size_t j = 0; j < branch->successor_count; j++) {
            const bool *other_arm = flow_arm(flow, at.block, j);
            if (call_only_in(flow, calls, arm, other_arm) == SIZE_MAX)
                continue;
            bool *later = alloc(function->block_count);
            mark_calls_ahead(function, branch->successors[j], reaches_marker, alloc(function->block_count),
                             later);
            bool may_call = call_only_in(flow, calls, later, none) != SIZE_MAX;
            bool must_call =
                may_call && !can_leave(function, branch->successors[j], alloc(function->block_count));
            /* Where all lanes are together again, a check could miss only those that have exited. */
            for (size_t k = flow->join[at.block]; k != SIZE_MAX; k = flow->join[k])
                later[k] = false;
            for (size_t k = 0; k < function->block_count; k++) {
                bool is_skipped = arm[k] && !other_arm[k];
                absent[k].may_call |= may_call && (arm[k] || later[k]);
                absent[k].may_exit |= is_skipped && !must_call;
                absent[k].must_call |= is_skipped && must_call;
                absent[k].must_call_by_lane |= is_skipped && must_call && at.is_by_lane;
            }
        }
    }
}

static const struct absent_lanes *absent_lanes_by_block(const struct ir_function *kernel,
                                                        const bool *reaches_marker)
{
    struct absent_lanes *absent = alloc(kernel->block_count * sizeof *absent);
    bool *calls = alloc(kernel->block_count);
    for_each_instruction (each, kernel)
        calls[each->block] |= may_call_warp_function(each, reaches_marker);
    struct flow flow = flow_of(kernel);
    const bool *is_divergent = flow_divergent_branches(&flow, MAY_DIFFER_IN_BLOCK);
    const bool *is_by_lane = flow_divergent_branches(&flow, SEEN_TO_DIFFER_IN_WARP);
    for (size_t i = 0; i < kernel->block_count; i++) {
        void *mark = alloc_mark();
        if (is_divergent[i])
            note_absent_lanes((struct branch_of_kernel){&flow, i, is_by_lane[i]}, reaches_marker, calls,
                              absent);
        alloc_release(mark);
    }
    return absent;
}

static void add_line(struct strings *lines, long line)
{
    if (!strings_has(lines, format("%ld", line)))
        strings_add(lines, format("%ld", line));
}

static bool add_call(const struct ir_instruction *call, struct absent_lanes absent,
                     struct meeting_lines *lines)
{
    long line, mask;
    if (!ir_constant_argument(call, 0, &line))
        return false;
    if (absent.may_call)
        add_line(&lines->checked, line);
    if (absent.must_call)
        add_line(&lines->awaited, line);
    /* A full mask in a branch on the lane names lanes of the other arm, whichever have exited. */
    bool names_other_arm = absent.must_call_by_lane && ir_constant_argument(call, 1, &mask) && mask == -1;
    if (absent.may_exit && !names_other_arm)
        add_line(&lines->after_exit, line);
    return true;
}

bool add_meeting_lines(const struct ir_module *module, struct meeting_lines *lines)
{
    const bool *reaches_marker = ir_functions_that_reach(module, MEETING_MARKER);
    /* A function that is not a kernel can be called from two arms, and after an exit. */
    const struct absent_lanes unknown = {.may_call = true, .may_exit = true};
    for_each_function (function, module) {
        if (!function->instructions || !reaches_marker[function->index])
            continue;
        const struct absent_lanes *absent =
            function->is_kernel ? absent_lanes_by_block(function, reaches_marker) : NULL;
        for_each_instruction (each, function)
            if (ir_calls(each, MEETING_MARKER) &&
                !add_call(each, absent ? absent[each->block] : unknown, lines))
                return false;
    }
    return true;
}

struct strings lines_that_need_all_lanes(const struct meeting_lines *lines)
{
    struct strings result = {0};
    for_each_string (line, lines->awaited)
        if (!strings_has(&lines->after_exit, line))
            strings_add(&result, line);
    return result;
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
