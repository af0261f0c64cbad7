#include "inspect/device/flow.h"

#include <stdint.h>
#include <stdlib.h>

#define THREAD_IDS "__ockl_get_local_id llvm.amdgcn.workitem.id.x"
#define SAME_IN_BLOCK                                                                                        \
    "__ockl_get_group_id __ockl_get_local_size __ockl_get_num_groups __ockl_get_global_size __ocml_* "       \
    "llvm.amdgcn.workgroup.id.* llvm.amdgcn.implicitarg.ptr llvm.amdgcn.dispatch.ptr"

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

/* A block's post-dominators form a chain, so the nearest one has exactly one fewer of its own. */
struct flow flow_of(const struct ir_function *function)
{
    size_t count = function->block_count, words = count / 64 + 1, *depths = alloc(count * sizeof *depths);
    const uint64_t *rows = post_dominators(function, words);
    struct flow flow = {function, alloc(count * sizeof *flow.join)};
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

/* Memory that is not known to be global, shared or constant may be the thread's own. */
static bool may_differ_in_block(const struct ir_function *function, const struct ir_instruction *instruction)
{
    const char *text = instruction->text;
    if (instruction->uses_argument && !function->is_kernel)
        return true;
    if (after_prefix(text, "call "))
        return !ir_calls(instruction, SAME_IN_BLOCK) &&
               (!ir_calls(instruction, "llvm.*") || ir_calls(instruction, "llvm.amdgcn.* llvm.read*"));
    return after_prefix(text, "alloca ") || after_prefix(text, "cmpxchg ") ||
           (after_prefix(text, "atomicrmw ") && !only_reads(instruction));
}

static bool is_thread_id_x(const struct ir_instruction *instruction)
{
    long axis;
    return ir_calls(instruction, THREAD_IDS) && (!ir_constant_argument(instruction, 0, &axis) || axis == 0);
}

/* As in threadIdx.x / 32, threadIdx.x & 32 and threadIdx.x < 64. */
static bool drops_lane(const struct ir_instruction *instruction)
{
    const char *text = instruction->text, *last = strrchr(text, ' ');
    char *end = NULL;
    long constant = last ? strtol(last + 1, &end, 10) : 0;
    if (!constant || *end)
        return false;
    if (matches_any(text, "[la]shr?*"))
        return constant >= 5;
    if (matches_any(text, "icmp*?[su]gt?*"))
        return constant % 32 == 31;
    return matches_any(text, "and?* [su]div?* icmp*?[su]lt?*") && constant % 32 == 0;
}

/* A phi differs where several arms arrive. So does all that a loop makes, if threads leave it one by one. */
static void spread_from_branch(const struct flow *flow, size_t block, bool *differs)
{
    const struct ir_function *function = flow->function;
    const bool *loop = flow_loop(flow, block);
    size_t *arrivals = alloc(function->block_count * sizeof *arrivals);
    for (size_t i = 0; i < function->blocks[block].successor_count; i++) {
        const bool *arm = flow_arm(flow, block, i);
        for (size_t j = 0; j < function->block_count; j++)
            arrivals[j] += arm[j] || j == flow->join[block];
    }
    for_each_instruction (each, function)
        if ((loop && loop[each->block] && each != function->blocks[each->block].last) ||
            (arrivals[each->block] > 1 && after_prefix(each->text, "phi ")))
            differs[each - function->instructions] = true;
}

bool *flow_divergent_branches(const struct flow *flow, enum divergence kind)
{
    const struct ir_function *function = flow->function;
    bool *differs = alloc(function->instruction_count), *is_divergent = alloc(function->block_count);
    for_each_instruction (each, function)
        differs[each - function->instructions] =
            kind == MAY_DIFFER_IN_BLOCK ? may_differ_in_block(function, each) : is_thread_id_x(each);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for_each_instruction (each, function) {
            bool *own = &differs[each - function->instructions];
            for (size_t i = 0; i < each->operand_count && !*own; i++)
                has_grown |= *own = differs[each->operands[i] - function->instructions] &&
                                    (kind == MAY_DIFFER_IN_BLOCK || !drops_lane(each));
            const struct ir_block *block = &function->blocks[each->block];
            if (!*own || each != block->last || block->successor_count < 2 || is_divergent[each->block])
                continue;
            has_grown = is_divergent[each->block] = true;
            void *mark = alloc_mark();
            if (kind == MAY_DIFFER_IN_BLOCK)
                spread_from_branch(flow, each->block, differs);
            alloc_release(mark);
        }
    }
    return is_divergent;
}
