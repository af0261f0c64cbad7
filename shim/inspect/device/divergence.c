#include "inspect/device/divergence.h"

#include <stdint.h>

#define THREAD_IDS "__ockl_get_local_id llvm.amdgcn.workitem.id.x"
#define VOTES "llvm.amdgcn.ballot* llvm.amdgcn.icmp*"
#define SAME_IN_BLOCK                                                                                        \
    "__ockl_get_group_id __ockl_get_local_size __ockl_get_num_groups __ockl_get_global_size __ocml_* "       \
    "llvm.amdgcn.workgroup.id.* llvm.amdgcn.implicitarg.ptr llvm.amdgcn.dispatch.ptr"

static const struct spread unrelated = {.is_known = true, .bits = ALL_LANE_BITS};
static const struct spread lane_counter = {.is_known = true, .bits = ALL_LANE_BITS, .counts_lanes = true};

static unsigned least(unsigned one, unsigned other)
{
    return one < other ? one : other;
}

static bool is_along_x(const struct ir_instruction *call)
{
    long axis;
    return !ir_constant_argument(call, 0, &axis) || axis == 0;
}

/* What holds for a value that is one or the other. */
static struct spread either(struct spread one, struct spread other)
{
    if (!one.is_known || !other.is_known)
        return one.is_known ? one : other;
    return (struct spread){.is_known = true,
                           .bits = one.bits | other.bits,
                           .zeros = least(one.zeros, other.zeros),
                           .counts_lanes = one.counts_lanes && other.counts_lanes,
                           .is_partners = one.is_partners && other.is_partners,
                           .inverts_vote = one.inverts_vote || other.inverts_vote,
                           .vote = one.vote > other.vote ? one.vote : other.vote};
}

static struct spread differing_also_by(struct spread spread, unsigned bits)
{
    spread.bits |= bits;
    spread.counts_lanes &= !(bits & BITS_IN_WARP);
    return spread;
}

struct analysis {
    struct divergence result;
    unsigned char
        *exits; /* for the header of a loop, the bits by which threads leave it at different times */
    size_t *headers, header_count;
};

static struct spread spread_of_value(const struct analysis *in, const struct ir_instruction *value,
                                     size_t user)
{
    const struct flow *flow = in->result.flow;
    struct spread spread = in->result.values[value - flow->function->instructions];
    for (size_t i = 0; i < in->header_count && value->block != user; i++)
        if (flow->loop[in->headers[i]][value->block] && !flow->loop[in->headers[i]][user])
            spread = differing_also_by(spread, in->exits[in->headers[i]]);
    return spread;
}

static struct spread spread_of_operand(const struct analysis *in, const struct ir_instruction *user,
                                       size_t index)
{
    struct ir_operand operand = ir_operand(user, index);
    if (operand.value)
        return spread_of_value(in, operand.value, user->block);
    return (struct spread){.is_known = true,
                           .zeros = operand.is_constant ? __builtin_ctzl(operand.constant | 32) : 0};
}

/* Its operands decide, in a way that is not known. */
static struct spread spread_of_operands(const struct analysis *in, const struct ir_instruction *instruction)
{
    struct spread spread = {.is_known = true};
    for (size_t i = 0; i < instruction->operand_count; i++)
        spread = either(spread, spread_of_value(in, instruction->operands[i], instruction->block));
    return spread;
}

/* The bits by which a counter of lanes differs once its lowest COUNT bits are dropped. */
static unsigned bits_above(unsigned long count)
{
    return ALL_LANE_BITS & ~0u << (count < 5 ? count : 5);
}

/* A counter of lanes is never negative. */
static unsigned bits_of_bound(long bound)
{
    return bound <= 0 ? BIT_OF_WARP : bits_above(__builtin_ctzl(bound));
}

/* As in threadIdx.x / 32, threadIdx.x & 24 and threadIdx.x < 64. */
static unsigned bits_left_of_counter(const struct ir_instruction *instruction, struct spread other,
                                     bool is_first)
{
    struct ir_operand last = ir_operand(instruction, 1);
    if (ir_is(instruction, "icmp")) {
        if (matches_any(instruction->text, is_first ? "*?[su]lt?* *?[su]ge?*" : "*?[su]gt?* *?[su]le?*"))
            return bits_above(other.zeros);
        if (last.is_constant && matches_any(instruction->text, "*?[su]gt?* *?[su]le?*"))
            return bits_above(__builtin_ctzl(~last.constant | 32));
    }
    if (is_first && (ir_is(instruction, "udiv") || ir_is(instruction, "sdiv")))
        return bits_above(other.zeros);
    if (is_first && last.is_constant && matches_any(instruction->text, "[su]rem?*") &&
        __builtin_popcountl(last.constant) == 1)
        return BIT_OF_WARP | ((last.constant - 1) & BITS_IN_WARP);
    if (last.is_constant && (ir_is(instruction, "lshr") || ir_is(instruction, "ashr")))
        return bits_above(last.constant);
    return last.is_constant && ir_is(instruction, "and") ? BIT_OF_WARP | (last.constant & BITS_IN_WARP)
                                                         : ALL_LANE_BITS;
}

/* Whether VALUE is a counter of lanes plus a constant, which is added to OFFSET. */
static bool is_shifted_counter(const struct analysis *in, const struct ir_instruction *value, size_t user,
                               unsigned long *offset)
{
    for (size_t i = 0; value && i < 2 && ir_is(value, "add"); i++) {
        struct ir_operand other = ir_operand(value, !i);
        struct spread term = other.value ? spread_of_value(in, other.value, user) : (struct spread){0};
        if (other.is_constant || (term.zeros == 5 && !(term.bits & BITS_IN_WARP))) {
            *offset += other.is_constant ? other.constant : 0;
            return is_shifted_counter(in, ir_operand(value, i).value, user, offset);
        }
    }
    return value && spread_of_value(in, value, user).counts_lanes;
}

/* The optimizer tests `i / 32 == 0` as `i + 31 < 63`. The result is not known if it is no such test. */
static struct spread spread_of_range(const struct analysis *in, const struct ir_instruction *test)
{
    struct ir_operand limit = ir_operand(test, 1);
    unsigned long offset = 0;
    if (!limit.is_constant || !matches_any(test->text, "icmp*?u[lg]t?*") ||
        !is_shifted_counter(in, ir_operand(test, 0).value, test->block, &offset) || !offset)
        return (struct spread){0};
    unsigned long end = limit.constant - offset + !strstr(test->text, " ult ");
    return (struct spread){.is_known = true, .bits = bits_of_bound((long)-offset) | bits_of_bound((long)end)};
}

/* It also writes a sign extension as two shifts, and moves a shift before a mask. */
static struct spread spread_after_shift(const struct analysis *in, const struct ir_instruction *instruction)
{
    const struct ir_instruction *shift = ir_operand(instruction, 0).value;
    struct ir_operand outer = ir_operand(instruction, 1);
    if (!shift || !outer.is_constant || !ir_is(shift, "shl") || !ir_operand(shift, 1).is_constant ||
        !ir_operand(shift, 0).value)
        return (struct spread){0};
    unsigned long first = ir_operand(shift, 1).constant, second = outer.constant;
    struct spread source = spread_of_value(in, ir_operand(shift, 0).value, instruction->block);
    bool shifts_back = ir_is(instruction, "ashr") || ir_is(instruction, "lshr");
    if (first > 32 || !(shifts_back ? second >= first : ir_is(instruction, "and")))
        return (struct spread){0};
    if (shifts_back && first == second)
        return source;
    return (struct spread){.is_known = source.counts_lanes,
                           .bits = shifts_back ? bits_above(second - first)
                                               : BIT_OF_WARP | (second >> first & BITS_IN_WARP)};
}

static struct spread spread_of_arithmetic(const struct analysis *in, const struct ir_instruction *instruction)
{
    struct spread spread =
        ir_is(instruction, "icmp") ? spread_of_range(in, instruction) : spread_after_shift(in, instruction);
    if (spread.is_known)
        return spread;
    spread = spread_of_operands(in, instruction);
    struct spread first = spread_of_operand(in, instruction, 0),
                  second = spread_of_operand(in, instruction, 1);
    struct ir_operand last = ir_operand(instruction, 1);
    bool adds = ir_is(instruction, "add") || ir_is(instruction, "or");
    if (adds || ir_is(instruction, "sub"))
        spread.zeros = least(first.zeros, second.zeros);
    else if (ir_is(instruction, "mul"))
        spread.zeros = least(5, first.zeros + second.zeros);
    else if (ir_is(instruction, "shl"))
        spread.zeros = least(5, first.zeros + (last.is_constant ? last.constant : 0));
    else if (ir_is(instruction, "and"))
        spread.zeros = first.zeros > second.zeros ? first.zeros : second.zeros;
    if (ir_is(instruction, "xor") && last.is_constant && first.vote)
        spread.inverts_vote = true;
    else if (ir_is(instruction, "and") && !last.is_constant)
        spread.inverts_vote = first.inverts_vote && second.inverts_vote;
    struct spread other = first.counts_lanes ? second : first;
    if (first.counts_lanes && second.counts_lanes && ir_is(instruction, "sub"))
        return (struct spread){.is_known = true, .bits = BIT_OF_WARP, .zeros = 5};
    if (first.counts_lanes == second.counts_lanes || (other.bits & BITS_IN_WARP))
        return spread;
    spread.bits = bits_left_of_counter(instruction, other, first.counts_lanes);
    spread.counts_lanes =
        ((adds || (first.counts_lanes && matches_any(instruction->text, "sub?* [su]rem?*"))) &&
         other.zeros == 5) ||
        (ir_is(instruction, "and") && last.is_constant && spread.bits == ALL_LANE_BITS);
    return spread;
}

static bool has_xor_within(const struct ir_instruction *value, unsigned steps)
{
    for (size_t i = 0; value && steps && i < value->operand_count; i++)
        if (has_xor_within(value->operands[i], steps - 1))
            return true;
    return value && ir_is(value, "xor");
}

static struct spread spread_of_call(const struct analysis *in, const struct ir_instruction *call)
{
    enum block_shape shape = in->result.shape;
    bool has_whole_rows = shape == ROWS_OF_WHOLE_WARPS || shape == USUAL_CASE;
    if (ir_calls(call, THREAD_IDS " llvm.amdgcn.workitem.id.[yz]")) {
        if (shape == ANY_SHAPE || call->operand_count)
            return unrelated;
        if (ir_calls(call, THREAD_IDS) && is_along_x(call))
            return lane_counter;
        return (struct spread){.is_known = true,
                               .bits = has_whole_rows ? BIT_OF_WARP : 0,
                               .zeros = shape == ROWS_OF_WHOLE_WARPS ? 0 : 5};
    }
    if (ir_calls(call, "__ockl_get_local_size") && has_whole_rows && !call->operand_count && is_along_x(call))
        return (struct spread){.is_known = true, .zeros = 5};
    if (ir_calls(call, "llvm.amdgcn.mbcnt.*") && ir_operand(call, 0).constant == -1)
        return lane_counter;
    if (ir_calls(call, BARRIERS))
        return (struct spread){.is_known = true};
    if (ir_calls(call, VOTES))
        return (struct spread){.is_known = true, .vote = in->result.flow->rank[call->block] + 1};
    if (ir_calls(call, "llvm.amdgcn.ds.bpermute")) {
        struct spread lane = spread_of_operand(in, call, 0);
        return (struct spread){.is_known = true,
                               .bits = lane.bits,
                               .is_partners =
                                   shape == USUAL_CASE && has_xor_within(ir_operand(call, 0).value, 3)};
    }
    bool is_pure = ir_calls(call, SAME_IN_BLOCK) ||
                   (ir_calls(call, "llvm.*") && !ir_calls(call, "llvm.amdgcn.* llvm.read*"));
    return is_pure ? spread_of_operands(in, call) : unrelated;
}

/* The bits by which threads can be parted after the block TOP and before they come to BLOCK. */
static unsigned parting_from(const struct divergence *in, size_t top, size_t block)
{
    const struct flow *flow = in->flow;
    unsigned bits = 0;
    for (size_t rank = flow->rank[top]; rank < flow->rank[block]; rank++)
        if (in->arms[flow->order[rank]] && in->arms[flow->order[rank]][block])
            bits |= in->branches[flow->order[rank]];
    return bits;
}

unsigned parting_before(const struct divergence *divergence, size_t block, size_t target)
{
    return parting_from(divergence, flow_common_dominator(divergence->flow, block, target), block);
}

static bool leads_to(const struct flow *flow, size_t from, size_t to, bool by_back_edge)
{
    const struct ir_block *block = &flow->function->blocks[from];
    for (size_t i = 0; i < block->successor_count; i++)
        if (block->successors[i] == to)
            return flow_is_back_edge(flow, from, to) == by_back_edge;
    return false;
}

/* The bits by which threads can come to BLOCK together from different blocks. */
static unsigned parting_of_arrivals(const struct divergence *in, size_t block, bool by_back_edge)
{
    const struct flow *flow = in->flow;
    size_t top = SIZE_MAX, count = 0;
    unsigned bits = 0;
    for (const size_t *from = flow->order; from < flow->order + flow->count; from++)
        if (leads_to(flow, *from, block, by_back_edge))
            top = count++ ? flow_common_dominator(flow, top, *from) : *from;
    for (const size_t *from = flow->order; count > 1 && from < flow->order + flow->count; from++)
        if (leads_to(flow, *from, block, by_back_edge))
            bits |= in->branches[*from] | parting_from(in, top, *from);
    return bits;
}

static struct spread spread_by_opcode(const struct analysis *in, const struct ir_instruction *instruction,
                                      unsigned arrivals)
{
    const char *text = instruction->text;
    if ((instruction->uses_argument && !in->result.flow->function->is_kernel) ||
        ir_is(instruction, "alloca") || ir_is(instruction, "cmpxchg") ||
        (ir_is(instruction, "atomicrmw") && !only_reads(instruction)))
        return unrelated;
    if (ir_is(instruction, "call"))
        return spread_of_call(in, instruction);
    if (strpbrk(text, "<({"))
        return differing_also_by(spread_of_operands(in, instruction),
                                 ir_is(instruction, "phi") ? arrivals : 0);
    if (ir_is(instruction, "phi")) {
        struct spread spread = {0};
        size_t index = 0;
        for (const char *at = text; (at = strstr(at + 1, "[ ")); index += 2)
            spread = either(spread, spread_of_operand(in, instruction, index));
        return differing_also_by(spread, arrivals);
    }
    bool converts = ir_is(instruction, "zext") || ir_is(instruction, "sext") ||
                    ir_is(instruction, "bitcast") || ir_is(instruction, "freeze") ||
                    (ir_is(instruction, "trunc") && ends_with(text, " i32"));
    if (converts && instruction->operand_count)
        return spread_of_value(in, instruction->operands[0], instruction->block);
    return spread_of_arithmetic(in, instruction);
}

/* The words of a wider value are put together by shl and or. */
static struct spread spread_of(const struct analysis *in, const struct ir_instruction *instruction,
                               unsigned arrivals)
{
    struct spread spread = spread_by_opcode(in, instruction, arrivals);
    size_t partners = 0;
    for (size_t i = 0; in->result.shape == USUAL_CASE && i < instruction->operand_count; i++)
        partners += spread_of_value(in, instruction->operands[i], instruction->block).is_partners;
    if (!partners || ir_is(instruction, "phi") || ir_calls(instruction, "llvm.amdgcn.*"))
        return spread;
    if (partners == instruction->operand_count) {
        spread.is_partners = true;
        return spread;
    }
    return (struct spread){.is_known = true, .bits = BIT_OF_WARP};
}

static bool add_to_branch(struct divergence *in, size_t index, unsigned bits)
{
    const struct flow *flow = in->flow;
    const struct ir_block *blocks = flow->function->blocks;
    if (blocks[index].successor_count < 2 || !(bits & ~in->branches[index]))
        return false;
    in->branches[index] |= bits;
    if (in->arms[index])
        return true;
    bool *arms = in->arms[index] = alloc(flow->function->block_count);
    for (const size_t *from = flow->order + flow->rank[index]; from < flow->order + flow->count; from++)
        for (size_t i = 0; (*from == index || arms[*from]) && i < blocks[*from].successor_count; i++) {
            size_t to = blocks[*from].successors[i];
            arms[to] |= to != flow->join[index] && !flow_is_back_edge(flow, *from, to);
        }
    return true;
}

/* A way out of a loop parts the threads also if only some of them come to it. */
static bool update_exits(struct analysis *in, size_t header)
{
    const struct flow *flow = in->result.flow;
    const size_t *end = flow->order + flow->count;
    const bool *loop = flow->loop[header];
    bool has_grown = false;
    for (const size_t *from = flow->order + flow->rank[header]; from < end; from++) {
        const struct ir_block *block = &flow->function->blocks[*from];
        bool leaves = false;
        for (size_t i = 0; loop[*from] && i < block->successor_count; i++)
            leaves |= !loop[block->successors[i]] && !flow_traps(flow, block->successors[i]);
        for (const size_t *latch = flow->order + flow->rank[header]; leaves && latch < end; latch++)
            if (leads_to(flow, *latch, header, true))
                has_grown |= add_to_branch(&in->result, *from, parting_before(&in->result, *from, *latch));
        unsigned bits = leaves ? in->result.branches[*from] : 0;
        has_grown |= (bits & ~in->exits[header]) != 0;
        in->exits[header] |= bits;
    }
    return has_grown;
}

static bool update_block(struct analysis *in, size_t index)
{
    const struct ir_function *function = in->result.flow->function;
    const struct ir_block *block = &function->blocks[index];
    if (!block->last)
        return false;
    unsigned arrivals = ir_is(block->first, "phi") ? parting_of_arrivals(&in->result, index, false) |
                                                         parting_of_arrivals(&in->result, index, true)
                                                   : 0;
    bool has_grown = false;
    for (const struct ir_instruction *each = block->first; each <= block->last; each++) {
        struct spread *own = &in->result.values[each - function->instructions], old = *own;
        *own = either(old, spread_of(in, each, arrivals));
        has_grown |= own->is_known != old.is_known || own->bits != old.bits || own->zeros != old.zeros ||
                     own->counts_lanes != old.counts_lanes || own->is_partners != old.is_partners ||
                     own->vote != old.vote || own->inverts_vote != old.inverts_vote;
    }
    return add_to_branch(&in->result, index, in->result.values[block->last - function->instructions].bits) ||
           has_grown;
}

struct divergence divergence_of(const struct flow *flow, enum block_shape shape)
{
    size_t count = flow->function->block_count;
    struct analysis in = {.result = {flow, shape,
                                     alloc((flow->function->instruction_count + 1) * sizeof(struct spread)),
                                     alloc(count), alloc(count * sizeof(bool *))},
                          .exits = alloc(count),
                          .headers = alloc(count * sizeof(size_t))};
    for (size_t i = 0; i < count; i++)
        if (flow->loop[i])
            in.headers[in.header_count++] = i;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t rank = 0; rank < flow->count; rank++)
            has_grown |= update_block(&in, flow->order[rank]);
        for (size_t i = 0; i < in.header_count; i++)
            has_grown |= update_exits(&in, in.headers[i]);
    }
    return in.result;
}

bool *branches_that_may_part_wavefront(const struct flow *flow)
{
    struct divergence divergence = divergence_of(flow, ANY_SHAPE);
    bool *parts = alloc(flow->function->block_count);
    for (size_t i = 0; i < flow->function->block_count; i++)
        parts[i] = divergence.branches[i] != 0;
    return parts;
}

bool *branches_seen_to_part_warp(const struct flow *flow)
{
    const struct ir_function *function = flow->function;
    struct divergence divergence = divergence_of(flow, ROWS_OF_WHOLE_WARPS);
    bool *follows = alloc(function->instruction_count), *parts = alloc(function->block_count);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for_each_instruction (each, function) {
            size_t index = each - function->instructions;
            bool is_reached = ir_calls(each, THREAD_IDS);
            for (size_t i = 0; i < each->operand_count; i++)
                is_reached |= follows[each->operands[i] - function->instructions];
            if (is_reached && !follows[index] && (divergence.values[index].bits & BITS_IN_WARP))
                has_grown = follows[index] = true;
            parts[each->block] = follows[index] && function->blocks[each->block].successor_count > 1;
        }
    }
    return parts;
}
