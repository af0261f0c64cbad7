#include "inspect/device/flow.h"

#include <stdint.h>

static bool traps(const struct ir_block *block)
{
    return !block->last || after_prefix(block->last->text, "unreachable");
}

/* One row of bits for each block. */
static uint64_t *post_dominators(const struct ir_function *function, size_t words)
{
    uint64_t *rows = alloc((function->block_count + 1) * words * sizeof *rows);
    uint64_t *row = rows + function->block_count * words;
    memset(rows, 0xff, function->block_count * words * sizeof *rows);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = function->block_count; i-- > 0;) {
            const struct ir_block *block = &function->blocks[i];
            memset(row, block->successor_count ? 0xff : 0, words * sizeof *row);
            for (size_t j = 0; j < block->successor_count; j++)
                for (size_t k = 0; k < words && !traps(&function->blocks[block->successors[j]]); k++)
                    row[k] &= rows[block->successors[j] * words + k];
            row[i / 64] |= (uint64_t)1 << i % 64;
            has_changed |= memcmp(row, rows + i * words, words * sizeof *row) != 0;
            memcpy(rows + i * words, row, words * sizeof *row);
        }
    }
    return rows;
}

bool flow_traps(const struct flow *flow, size_t block)
{
    return traps(&flow->function->blocks[block]);
}

bool flow_is_back_edge(const struct flow *flow, size_t from, size_t to)
{
    return flow->rank[to] <= flow->rank[from];
}

size_t flow_common_dominator(const struct flow *flow, size_t one, size_t other)
{
    while (one != other) {
        size_t *later = flow->rank[one] > flow->rank[other] ? &one : &other;
        *later = flow->dominator[*later];
    }
    return one;
}

/* ORDER is filled from its end. */
static void prepend_from(struct flow *flow, size_t index, bool *is_seen)
{
    const struct ir_block *block = &flow->function->blocks[index];
    if (is_seen[index])
        return;
    is_seen[index] = true;
    for (size_t i = 0; i < block->successor_count; i++)
        prepend_from(flow, block->successors[i], is_seen);
    *--flow->order = index;
    flow->count++;
}

static void add_to_loop(struct flow *flow, size_t header, size_t latch)
{
    bool *loop = flow->loop[header] =
        flow->loop[header] ? flow->loop[header] : alloc(flow->function->block_count);
    loop[header] = loop[latch] = true;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t rank = flow->count; rank-- > flow->rank[header];) {
            const struct ir_block *block = &flow->function->blocks[flow->order[rank]];
            for (size_t i = 0; i < block->successor_count && !loop[flow->order[rank]]; i++)
                has_grown |= loop[flow->order[rank]] = loop[block->successors[i]];
        }
    }
}

static void find_dominators_and_loops(struct flow *flow)
{
    size_t count = flow->function->block_count;
    flow->order = (size_t *)alloc(count * sizeof *flow->order) + count;
    flow->rank = alloc(count * sizeof *flow->rank);
    flow->dominator = alloc(count * sizeof *flow->dominator);
    flow->loop = alloc(count * sizeof *flow->loop);
    prepend_from(flow, 0, alloc(count));
    for (size_t rank = 0; rank < flow->count; rank++)
        flow->rank[flow->order[rank]] = rank;
    bool *is_entered = alloc(count);
    for (size_t rank = 0; rank < flow->count; rank++) {
        size_t from = flow->order[rank];
        const struct ir_block *block = &flow->function->blocks[from];
        for (size_t i = 0; i < block->successor_count; i++) {
            size_t to = block->successors[i];
            if (flow_is_back_edge(flow, from, to))
                add_to_loop(flow, to, from);
            else
                flow->dominator[to] =
                    is_entered[to] ? flow_common_dominator(flow, flow->dominator[to], from) : from;
            is_entered[to] = true;
        }
    }
}

/* A block's post-dominators form a chain, so the nearest one has exactly one fewer of its own. */
struct flow flow_of(const struct ir_function *function)
{
    size_t count = function->block_count, words = count / 64 + 1, *depths = alloc(count * sizeof *depths);
    const uint64_t *rows = post_dominators(function, words);
    struct flow flow = {.function = function, .join = alloc(count * sizeof *flow.join)};
    find_dominators_and_loops(&flow);
    for (size_t i = 0; i < count * words; i++)
        depths[i / words] += __builtin_popcountll(rows[i]);
    for (size_t i = 0; i < count; i++) {
        flow.join[i] = SIZE_MAX;
        for (size_t j = 0; j < count; j++)
            if (depths[j] + 1 == depths[i] && rows[i * words + j / 64] >> j % 64 & 1)
                flow.join[i] = j;
    }
    return flow;
}

static void visit(const struct flow *flow, size_t index, size_t stop, size_t also_stop, bool *is_reached)
{
    const struct ir_block *block = &flow->function->blocks[index];
    if (index == stop || index == also_stop || is_reached[index] || traps(block))
        return;
    is_reached[index] = true;
    for (size_t i = 0; i < block->successor_count; i++)
        visit(flow, block->successors[i], stop, also_stop, is_reached);
}

bool *flow_arm(const struct flow *flow, size_t block, size_t successor)
{
    bool *is_reached = alloc(flow->function->block_count);
    visit(flow, flow->function->blocks[block].successors[successor], flow->join[block], block, is_reached);
    return is_reached;
}

bool *flow_loop(const struct flow *flow, size_t block)
{
    const struct ir_block *blocks = flow->function->blocks;
    size_t count = flow->function->block_count;
    if (blocks[block].successor_count < 2)
        return NULL;
    bool *is_ahead = alloc(count), *is_in_loop = alloc(count);
    for (size_t i = 0; i < blocks[block].successor_count; i++)
        visit(flow, blocks[block].successors[i], flow->join[block], SIZE_MAX, is_ahead);
    is_in_loop[block] = is_ahead[block];
    for (bool has_grown = is_ahead[block]; has_grown;) {
        has_grown = false;
        for (size_t i = count; i-- > 0;)
            for (size_t j = 0; j < blocks[i].successor_count && is_ahead[i] && !is_in_loop[i]; j++)
                has_grown |= is_in_loop[i] = is_in_loop[blocks[i].successors[j]];
    }
    return is_ahead[block] ? is_in_loop : NULL;
}

bool only_reads(const struct ir_instruction *instruction)
{
    const char *text = instruction->text;
    return after_prefix(text, "load ") ||
           (after_prefix(text, "atomicrmw ") &&
            matches_any(text, "*?add?*,?i[36][24]?0?* *[!x]or?*,?i[36][24]?0?* *?sub?*,?i[36][24]?0?*"));
}
