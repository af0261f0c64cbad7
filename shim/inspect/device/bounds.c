#include "inspect/device/bounds.h"

#define SIZES "__ockl_get_local_size __ockl_get_num_groups __ockl_get_global_size"

/* A way on which `index >= end` holds, or `index > end`. */
struct excess {
    struct ir_operand index, end;
    const char *predicate;
    const struct ir_instruction *test;
};

static struct excess excess_on(const struct flow *flow, struct way way)
{
    const struct ir_instruction *branch = flow->function->blocks[way.block].last;
    const struct ir_instruction *test =
        ir_is(branch, "br") && branch->operand_count ? branch->operands[0] : NULL;
    if (!test || !matches_any(test->text, "icmp*?[su][lg]t?*"))
        return (struct excess){0};
    bool is_first = matches_any(test->text, "*?[su]gt?*") == (way.successor == 0);
    return (struct excess){ir_operand(test, !is_first), ir_operand(test, is_first),
                           way.successor ? ">=" : ">", test};
}

static const struct ir_instruction *without_casts(const struct ir_instruction *value)
{
    while (value && value->operand_count &&
           (ir_is(value, "zext") || ir_is(value, "sext") || ir_is(value, "trunc")))
        value = value->operands[0];
    return value;
}

static bool adds(const struct ir_instruction *value)
{
    return value && (ir_is(value, "add") || ir_is(value, "or"));
}

static bool is_positive(struct ir_operand operand)
{
    const struct ir_instruction *value = without_casts(operand.value);
    if (!value)
        return operand.is_constant && operand.constant > 0;
    if (adds(value) || ir_is(value, "mul") || ir_is(value, "shl") || ir_is(value, "lshr") ||
        ir_is(value, "and"))
        return is_positive(ir_operand(value, 0)) && is_positive(ir_operand(value, 1));
    return ir_calls(value, SIZES);
}

static bool is_sum_with_positive(const struct ir_instruction *sum, const struct ir_instruction *part)
{
    for (size_t i = 0; adds(sum) && i < 2; i++) {
        const struct ir_instruction *term = without_casts(ir_operand(sum, i).value);
        if (term && is_positive(ir_operand(sum, !i)) && (term == part || is_sum_with_positive(term, part)))
            return true;
    }
    return false;
}

/* The optimizer leaves a call that asks for a thread's place in its loop. */
static bool is_fixed(struct ir_operand operand, const bool *loop)
{
    const struct ir_instruction *value = without_casts(operand.value);
    if (!value || !loop[value->block] || (ir_calls(value, "__ockl_get_*") && !value->operand_count))
        return true;
    return matches_any(value->text, "add?* or?* mul?* shl?* lshr?* and?*") &&
           is_fixed(ir_operand(value, 0), loop) && is_fixed(ir_operand(value, 1), loop);
}

/* Whether it is greater in each round of the loop with this HEADER. */
static bool grows(const struct flow *flow, const struct ir_instruction *value, size_t header)
{
    const bool *loop = flow->loop[header];
    value = without_casts(value);
    if (!value || !loop[value->block])
        return false;
    if (ir_is(value, "phi")) {
        bool has_two_sources = matches_any(value->text, "*],*") && !matches_any(value->text, "*],*],*");
        return value->block == header && has_two_sources &&
               (is_sum_with_positive(ir_operand(value, 0).value, value) ||
                is_sum_with_positive(ir_operand(value, 2).value, value));
    }
    for (size_t i = 0; i < 2; i++) {
        struct ir_operand other = ir_operand(value, !i);
        bool scales = ir_is(value, "mul") || (ir_is(value, "shl") && i == 0);
        if ((adds(value) || (scales && is_positive(other))) && is_fixed(other, loop) &&
            grows(flow, ir_operand(value, i).value, header))
            return true;
    }
    return false;
}

/* The optimizer does not merge two calls that ask for a thread's place. */
static bool is_alike(struct ir_operand one, struct ir_operand other)
{
    const struct ir_instruction *a = without_casts(one.value), *b = without_casts(other.value);
    if (!a || !b || a == b)
        return a == b && (a || (one.is_constant == other.is_constant && one.constant == other.constant));
    if (ir_calls(a, "__ockl_get_*"))
        return equal(a->text, b->text);
    return (ir_is(a, "mul")   ? ir_is(b, "mul")
            : ir_is(a, "shl") ? ir_is(b, "shl")
                              : false) &&
           is_alike(ir_operand(a, 0), ir_operand(b, 0)) && is_alike(ir_operand(a, 1), ir_operand(b, 1));
}

enum {
    MOST_TERMS = 32,
    MOST_DEPTH = 10
};

struct sum {
    struct ir_operand terms[MOST_TERMS];
    size_t count; /* it can be greater, and then the sum is not whole */
    unsigned long constant;
};

static void add_terms(struct sum *sum, struct ir_operand operand)
{
    const struct ir_instruction *value = without_casts(operand.value);
    if (operand.is_constant) {
        sum->constant += operand.constant;
    } else if (adds(value) && sum->count < MOST_TERMS) {
        add_terms(sum, ir_operand(value, 0));
        add_terms(sum, ir_operand(value, 1));
    } else if (sum->count++ < MOST_TERMS) {
        sum->terms[sum->count - 1] = operand;
    }
}

/* As in an unrolled loop, LATER has the terms of EARLIER, and others that are positive. */
static bool is_no_less(struct ir_operand later, struct ir_operand earlier)
{
    struct sum more = {0}, less = {0};
    add_terms(&more, later);
    add_terms(&less, earlier);
    if (more.count > MOST_TERMS || less.count > MOST_TERMS)
        return false;
    for (size_t i = 0; i < more.count; i++) {
        size_t match = 0;
        while (match < less.count && !is_alike(more.terms[i], less.terms[match]))
            match++;
        if (match < less.count)
            less.terms[match] = less.terms[--less.count];
        else if (!is_positive(more.terms[i]))
            return false;
    }
    return !less.count && (long)(more.constant - less.constant) >= 0;
}

/* Whether something is subtracted on the way to OPERAND. A loop makes that way a cycle, so DEPTH ends it. */
static bool has_subtraction(struct ir_operand operand, int depth)
{
    const struct ir_instruction *value = without_casts(operand.value);
    if (!value)
        return operand.is_constant && operand.constant < 0;
    if (ir_is(value, "sub") || ir_is(value, "xor"))
        return true;
    bool is_phi = ir_is(value, "phi");
    if (!depth || !(is_phi || adds(value) || ir_is(value, "mul") || ir_is(value, "shl")))
        return false;
    return has_subtraction(ir_operand(value, 0), depth - 1) ||
           has_subtraction(ir_operand(value, is_phi ? 2 : 1), depth - 1);
}

/* `low <= i && i < high` becomes an unsigned test of `i - low`, which a thread fails before the range too. */
static bool can_wrap_into_range(struct excess excess)
{
    return matches_any(excess.test->text, "*?u[lg]t?*") && has_subtraction(excess.index, MOST_DEPTH);
}

bool is_ruled_out(const struct flow *flow, struct way later, struct way taken)
{
    struct excess known = excess_on(flow, taken),
                  needed = excess_on(flow, (struct way){later.block, !later.successor});
    if (!known.index.value || !needed.index.value || !is_alike(known.end, needed.end) ||
        !equal(known.predicate, needed.predicate) || can_wrap_into_range(known))
        return false;
    size_t loops = 0, header = 0;
    for (size_t i = 0; i < flow->function->block_count; i++)
        if (flow->loop[i] && (flow->loop[i][taken.block] || flow->loop[i][later.block])) {
            loops++;
            header = i;
        }
    if (!loops)
        return is_no_less(needed.index, known.index);
    return loops == 1 && known.test == needed.test && is_fixed(known.end, flow->loop[header]) &&
           grows(flow, known.index.value, header);
}
