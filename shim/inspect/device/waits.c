#include "inspect/device/waits.h"

#include "inspect/device/divergence.h"

#include <stdint.h>

struct loop {
    const struct ir_function *function;
    const bool *has_block;
    bool has_fence; /* which makes the compiler repeat a plain load */
    bool *is_seen;  /* for each instruction */
};

static bool is_atomic_change(const struct ir_instruction *instruction)
{
    return after_prefix(instruction->text, "cmpxchg ") || after_prefix(instruction->text, "atomicrmw ");
}

static bool is_shared_access(const struct ir_instruction *instruction)
{
    return is_atomic_change(instruction) ||
           matches_any(instruction->text, "load?atomic?* load?volatile?* store?atomic?* store?volatile?*");
}

/* The operand that ends the comma-separated part of its text at INDEX, if the loop computes it. */
static const struct ir_instruction *varying_operand(const struct loop *loop,
                                                    const struct ir_instruction *instruction, size_t index)
{
    struct strings parts = text_split(instruction->text, ",");
    size_t before = 0, within = 0;
    for (size_t i = 0; i <= index && i < parts.count; i++)
        *(i < index ? &before : &within) += matches_any(parts.items[i], "*%[0-9]*");
    /* Arguments are not among the operands, so with one of them the position can be lower. */
    if (instruction->uses_argument && before)
        before--;
    const struct ir_instruction *operand =
        within && before < instruction->operand_count ? instruction->operands[before] : NULL;
    return operand && loop->has_block[operand->block] ? operand : NULL;
}

/* A compare-and-swap that expects what it has last read waits for nobody, and neither does taking a number
 * from a counter, or going through a table. */
static bool polls(const struct loop *loop, const struct ir_instruction *instruction)
{
    const char *text = instruction->text;
    bool is_load = after_prefix(text, "load ");
    if (!(is_shared_access(instruction) || (is_load && loop->has_fence)) ||
        varying_operand(loop, instruction, is_load))
        return false;
    if (after_prefix(text, "cmpxchg ")) {
        const struct ir_instruction *expected = varying_operand(loop, instruction, 1);
        return !expected || !matches_any(expected->text, "phi?* load?* bitcast?*");
    }
    return only_reads(instruction) || !matches_any(text, "*?add?* *?uinc_wrap?*");
}

static const struct ir_instruction *poll_behind(const struct loop *loop, const struct ir_instruction *value);

/* The value of a phi depends on the branches that lead to its block. */
static const struct ir_instruction *poll_before_block(const struct loop *loop, size_t index)
{
    const struct ir_instruction *poll = NULL;
    for (size_t i = 0; i < loop->function->block_count; i++) {
        const struct ir_block *block = &loop->function->blocks[i];
        for (size_t j = 0; j < block->successor_count && !poll; j++)
            poll = block->successors[j] == index ? poll_behind(loop, block->last) : NULL;
    }
    return poll;
}

static const struct ir_instruction *poll_behind(const struct loop *loop, const struct ir_instruction *value)
{
    bool *is_seen = &loop->is_seen[value - loop->function->instructions];
    if (*is_seen || !loop->has_block[value->block])
        return NULL;
    *is_seen = true;
    if (polls(loop, value))
        return value;
    const struct ir_instruction *poll = NULL;
    for (size_t i = 0; i < value->operand_count && !poll && !is_atomic_change(value); i++)
        poll = poll_behind(loop, value->operands[i]);
    if (!poll && (after_prefix(value->text, "phi ") || after_prefix(value->text, "br label ")))
        poll = poll_before_block(loop, value->block);
    return poll;
}

/* What the branch of BLOCK reads again and again to leave a loop, or NULL. A barrier lets all warps go on. */
static const struct ir_instruction *poll_of(const struct flow *flow, size_t block)
{
    const struct ir_function *function = flow->function;
    struct loop loop = {.function = function, .has_block = flow_loop(flow, block)};
    if (!loop.has_block)
        return NULL;
    for_each_instruction (each, function) {
        if (loop.has_block[each->block] && ir_calls(each, BARRIERS))
            return NULL;
        loop.has_fence |= loop.has_block[each->block] && after_prefix(each->text, "fence ") &&
                          !strstr(each->text, "wavefront");
    }
    loop.is_seen = alloc(function->instruction_count);
    return poll_behind(&loop, function->blocks[block].last);
}

/* Whether a thread that enters the block at INDEX can write to memory before it meets a barrier. */
static bool can_signal(const struct ir_function *function, size_t index, bool *is_seen)
{
    const struct ir_block *block = &function->blocks[index];
    if (is_seen[index] || !block->last || after_prefix(block->last->text, "unreachable"))
        return false;
    is_seen[index] = true;
    for (const struct ir_instruction *each = block->first; each <= block->last; each++) {
        if (ir_calls(each, BARRIERS))
            return false;
        if (after_prefix(each->text, "store ") || (is_atomic_change(each) && !only_reads(each)) ||
            (after_prefix(each->text, "call ") && !ir_calls(each, "llvm.* __o* hipshim_marks_*")))
            return true;
    }
    for (size_t i = 0; i < block->successor_count; i++)
        if (can_signal(function, block->successors[i], is_seen))
            return true;
    return false;
}

static bool arm_signals(const struct flow *flow, const bool *arm, const bool *waiting_arm)
{
    for_each_instruction (each, flow->function)
        if (arm[each->block] && !waiting_arm[each->block] && is_shared_access(each) && !only_reads(each))
            return true;
    return false;
}

static bool can_signal_after_loop(const struct flow *flow, size_t exit)
{
    const struct ir_function *function = flow->function;
    const bool *loop = flow_loop(flow, exit);
    for (size_t block = 0; block < function->block_count; block++)
        for (size_t i = 0; loop[block] && i < function->blocks[block].successor_count; i++) {
            size_t next = function->blocks[block].successors[i];
            if (!loop[next] && can_signal(function, next, alloc(function->block_count)))
                return true;
        }
    return false;
}

/* A wait is harmless if the threads that skip it, or leave it first, have nothing to tell the others. */
static bool may_wait_for_other_warp(const struct flow *flow, size_t exit)
{
    const struct ir_function *function = flow->function;
    const bool *is_divergent = branches_that_may_part_wavefront(flow);
    bool may_wait = (is_divergent[exit] && can_signal_after_loop(flow, exit)) || !function->is_kernel;
    for (size_t block = 0; block < function->block_count && !may_wait; block++) {
        size_t waiting = 0, signalling = 0;
        for (size_t i = 0; is_divergent[block] && i < function->blocks[block].successor_count; i++) {
            if (flow_arm(flow, block, i)[exit])
                waiting++;
            else
                signalling +=
                    can_signal(function, function->blocks[block].successors[i], alloc(function->block_count));
        }
        may_wait = waiting && signalling;
    }
    return may_wait;
}

/* Either another arm has the lanes that it waits for, or all lanes compete for one lock. */
static bool waits_for_other_lane(const struct flow *flow, size_t exit, const struct ir_instruction *poll)
{
    const struct ir_function *function = flow->function;
    const bool *is_divergent = branches_seen_to_part_warp(flow);
    const bool *loop = flow_loop(flow, exit);
    bool is_in_arm = false;
    for (size_t block = 0; block < function->block_count; block++) {
        size_t count = is_divergent[block] && !loop[block] ? function->blocks[block].successor_count : 0;
        for (size_t i = 0; i < count; i++) {
            const bool *arm = flow_arm(flow, block, i);
            is_in_arm |= arm[exit];
            for (size_t j = 0; j < count && arm[exit]; j++)
                if (arm_signals(flow, flow_arm(flow, block, j), arm))
                    return true;
        }
    }
    return !is_in_arm && !only_reads(poll) && function->is_kernel;
}

static bool has_shared_access(const struct ir_function *function)
{
    for_each_instruction (each, function)
        if (is_shared_access(each) || after_prefix(each->text, "fence "))
            return true;
    return false;
}

struct ir_finding wait_within_wavefront(const struct ir_module *module, unsigned lanes)
{
    for_each_function (function, module) {
        if (!has_shared_access(function))
            continue;
        struct flow flow = flow_of(function);
        for (size_t i = 0; i < function->block_count; i++) {
            const struct ir_block *block = &function->blocks[i];
            if (block->successor_count < 2 || ir_origin(module, function, block->last).is_toolchains)
                continue;
            void *mark = alloc_mark();
            const struct ir_instruction *poll = poll_of(&flow, i);
            bool hangs = poll && (lanes == 32 ? waits_for_other_lane(&flow, i, poll)
                                              : may_wait_for_other_warp(&flow, i));
            alloc_release(mark);
            if (hangs)
                return (struct ir_finding){
                    lanes == 32 ? "waits in a loop for another lane of its warp"
                                : "waits in a loop, perhaps for the other warp of its wavefront",
                    ir_place_of(module, function, poll)};
        }
    }
    return (struct ir_finding){0};
}
