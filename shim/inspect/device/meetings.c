/* In CUDA a call waits for the lanes of its mask until they exit or make a call with the same mask. A
 * wavefront cannot wait, and cannot tell the two apart, so the ways by which lanes miss a call have to. */
#include "inspect/device/meetings.h"

#include "inspect/device/bounds.h"
#include "inspect/device/divergence.h"

#include <stdint.h>

/* The bits below it are by enum block_shape. */
enum {
    CHECK_LOWEST_LANE = 1 << USUAL_CASE
};

/* The header applies its checks to every call. */
#define ANY_SITE 0

struct meeting {
    long site;
    unsigned checks;
    bool follows_exit;
    struct ir_place place, checked_from, exit_from;
};

/* What lanes can do next. A barrier counts as an exit, since CUDA would hang if they were waited for. */
struct future {
    bool may_call, may_exit;
};

/* By which bits of their numbers lanes can be absent from a call. */
struct absence {
    unsigned to_call[USUAL_CASE]; /* for each shape of a block */
    unsigned to_exit, only_to_exit;
    bool is_for_other_file;
};

/* What the callers of a function that is not inlined bring about. */
struct context {
    struct absence absence;
    struct future after_return;
};

struct function_view {
    const struct ir_function *function;
    struct flow flow;
    struct divergence by_shape[USUAL_CASE + 1];
    struct context context;
    const bool *reaches_marker;
};

/* What a call through a pointer, or into another file, does is not known. */
static bool may_call_warp_function(const struct ir_instruction *instruction, const bool *reaches_marker)
{
    const struct ir_function *callee = instruction->callee;
    if (!callee)
        return after_prefix(instruction->text, "call ") && !strstr(instruction->text, " asm ");
    return reaches_marker[callee->index] ||
           (!callee->instructions && !ir_calls(instruction, "llvm.* __* " WARP_MARKER));
}

static struct ir_operand mask_of(const struct ir_instruction *call)
{
    return ir_calls(call, MEETING_MARKER) ? ir_operand(call, 1) : (struct ir_operand){0};
}

/* The complement of a vote names the lanes that have exited, like a mask that no vote has made. */
static struct spread spread_of_mask(const struct function_view *in, const struct ir_instruction *call)
{
    const struct ir_instruction *mask = mask_of(call).value;
    const struct spread *spread =
        mask ? &in->by_shape[USUAL_CASE].values[mask - in->function->instructions] : NULL;
    return spread && !spread->inverts_vote ? *spread : (struct spread){0};
}

struct search {
    const struct function_view *in;
    struct ir_operand mask;
    const struct way *taken; /* NULL if it is not known how the lanes have come */
    bool *is_seen;
    struct future found;
};

static void look_ahead(struct search *search, const struct ir_instruction *from)
{
    const struct function_view *in = search->in;
    const struct ir_block *block = &in->function->blocks[from->block];
    for (const struct ir_instruction *each = from; each <= block->last; each++) {
        if (!after_prefix(each->text, "call "))
            continue;
        if (ir_calls(each, BARRIERS)) {
            search->found.may_exit = true;
            return;
        }
        if (!may_call_warp_function(each, in->reaches_marker))
            continue;
        struct ir_operand mask = mask_of(each);
        bool are_constant = mask.is_constant && search->mask.is_constant;
        bool is_same = are_constant ? mask.constant == search->mask.constant
                                    : mask.value && mask.value == search->mask.value;
        search->found.may_call |= is_same || !are_constant;
        if (is_same)
            return;
    }
    if (after_prefix(block->last->text, "ret ")) {
        search->found.may_call |= in->context.after_return.may_call;
        search->found.may_exit |= in->context.after_return.may_exit;
    }
    for (size_t i = 0; i < block->successor_count; i++) {
        size_t next = block->successors[i];
        if (search->is_seen[next] || !in->function->blocks[next].first ||
            (search->taken && is_ruled_out(&in->flow, (struct way){from->block, i}, *search->taken)))
            continue;
        search->is_seen[next] = true;
        look_ahead(search, in->function->blocks[next].first);
    }
}

static struct future future_of(const struct function_view *in, const struct ir_instruction *from,
                               struct ir_operand mask, const struct way *taken)
{
    void *mark = alloc_mark();
    struct search search = {in, mask, taken, alloc(in->function->block_count), {0}};
    look_ahead(&search, from);
    alloc_release(mark);
    return search.found;
}

/* Lanes that take it come to the block at TARGET in a later round of a loop, if at all. */
static bool starts_new_round(const struct flow *flow, size_t from, size_t to, size_t target)
{
    return flow_is_back_edge(flow, from, to) && flow->loop[to][target];
}

static const bool *blocks_before(const struct flow *flow, size_t target)
{
    bool *is_before = alloc(flow->function->block_count);
    is_before[target] = true;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t rank = flow->count; rank-- > 0;) {
            size_t from = flow->order[rank];
            const struct ir_block *block = &flow->function->blocks[from];
            for (size_t i = 0; i < block->successor_count && !is_before[from]; i++)
                has_grown |= is_before[from] = is_before[block->successors[i]] &&
                                               !starts_new_round(flow, from, block->successors[i], target);
        }
    }
    return is_before;
}

static bool leaves_loop_around(const struct flow *flow, size_t from, size_t to, size_t target)
{
    for (size_t header = target; header; header = flow->dominator[header])
        if (flow->loop[header] && flow->loop[header][target] && flow->loop[header][from] &&
            !flow->loop[header][to])
            return true;
    return false;
}

/* Lanes that leave before the block with the rank VOTE - 1 are not in the mask, which comes from a vote. */
static void add_way(const struct function_view *in, const struct ir_instruction *call, size_t from,
                    size_t way, bool skips, struct absence *absence)
{
    unsigned bits[USUAL_CASE + 1], any = 0;
    for (size_t shape = 0; shape <= USUAL_CASE; shape++)
        any |= bits[shape] = in->by_shape[shape].branches[from] |
                             (skips ? parting_before(&in->by_shape[shape], from, call->block) : 0);
    const struct ir_instruction *next =
        in->function->blocks[in->function->blocks[from].successors[way]].first;
    if (!(any & BITS_IN_WARP) || !next)
        return;
    struct ir_operand mask = mask_of(call);
    struct future future = future_of(in, next, mask, &(struct way){from, way});
    size_t vote = spread_of_mask(in, call).vote;
    for (size_t shape = 0; shape < USUAL_CASE && future.may_call; shape++)
        absence->to_call[shape] |= bits[shape];
    absence->to_exit |= future.may_exit ? bits[USUAL_CASE] : 0;
    if (future.may_exit && !future.may_call && (!vote || (skips && in->flow.rank[from] + 1 >= vote)))
        absence->only_to_exit |= bits[USUAL_CASE];
}

/* A lane is absent because it has skipped the call in this round, or has left a loop around it. */
static struct absence absence_from(const struct function_view *in, const struct ir_instruction *call)
{
    const struct flow *flow = &in->flow;
    struct absence absence = in->context.absence;
    if (spread_of_mask(in, call).vote)
        absence.only_to_exit = 0;
    void *mark = alloc_mark();
    const bool *is_before = blocks_before(flow, call->block);
    for (const size_t *from = flow->order; from < flow->order + flow->count; from++) {
        const struct ir_block *block = &in->function->blocks[*from];
        for (size_t i = 0; block->successor_count > 1 && i < block->successor_count; i++) {
            size_t to = block->successors[i];
            bool skips = is_before[*from] && *from != call->block &&
                         (!is_before[to] || starts_new_round(flow, *from, to, call->block));
            if (skips || leaves_loop_around(flow, *from, to, call->block))
                add_way(in, call, *from, i, skips, &absence);
        }
    }
    alloc_release(mark);
    return absence;
}

static bool add_bits(unsigned *bits, unsigned more)
{
    unsigned old = *bits;
    return (*bits |= more) != old;
}

static bool add_to_context(struct context *context, struct context more)
{
    struct context old = *context;
    bool has_grown = add_bits(&context->absence.to_exit, more.absence.to_exit);
    has_grown |= add_bits(&context->absence.only_to_exit, more.absence.only_to_exit);
    for (size_t shape = 0; shape < USUAL_CASE; shape++)
        has_grown |= add_bits(&context->absence.to_call[shape], more.absence.to_call[shape]);
    has_grown |= (context->absence.is_for_other_file |= more.absence.is_for_other_file) !=
                 old.absence.is_for_other_file;
    has_grown |= (context->after_return.may_call |= more.after_return.may_call) != old.after_return.may_call;
    return (context->after_return.may_exit |= more.after_return.may_exit) != old.after_return.may_exit ||
           has_grown;
}

/* A function whose address is taken may be what any call through a pointer reaches. */
static bool pass_context_on(const struct ir_module *module, struct function_view *views,
                            const struct function_view *in)
{
    bool has_grown = false;
    for_each_instruction (each, in->function) {
        if (!may_call_warp_function(each, in->reaches_marker) ||
            (each->callee && !each->callee->instructions))
            continue;
        struct context context = {absence_from(in, each), future_of(in, each + 1, mask_of(each), NULL)};
        for_each_function (callee, module)
            if (each->callee ? callee == each->callee : callee->is_pointed_to)
                has_grown |= add_to_context(&views[callee->index].context, context);
    }
    return has_grown;
}

/* The bits by which the lanes of one mask differ. A mask that differs by lane is taken for a tile's. */
static unsigned bits_within(const struct function_view *in, const struct ir_instruction *call)
{
    struct ir_operand mask = mask_of(call);
    if (mask.value)
        return BITS_IN_WARP & ~spread_of_mask(in, call).bits;
    unsigned bits = 0;
    for (unsigned lanes = mask.is_constant ? mask.constant : ~0u, lane = 0; lane < 32; lane++)
        bits |= lanes >> lane & 1 ? lane ^ __builtin_ctz(lanes) : 0;
    return bits;
}

static struct meeting *meeting_at(struct meetings *meetings, long site)
{
    for (size_t i = 0; i < meetings->count; i++)
        if (meetings->sites[i].site == site)
            return &meetings->sites[i];
    meetings->sites =
        alloc_reserve(meetings->sites, &meetings->capacity, meetings->count + 1, sizeof *meetings->sites);
    meetings->sites[meetings->count] = (struct meeting){.site = site};
    return &meetings->sites[meetings->count++];
}

/* A mask that is computed is trusted to leave out lanes that skip the call, though not those that exit. */
static void add_call(struct meetings *meetings, const struct ir_module *module,
                     const struct function_view *in, const struct ir_instruction *call)
{
    long site;
    if (!ir_constant_argument(call, 0, &site))
        site = ANY_SITE;
    struct meeting *meeting = meeting_at(meetings, site);
    struct absence absence = absence_from(in, call);
    struct ir_operand mask = mask_of(call);
    unsigned within = bits_within(in, call), checks = absence.is_for_other_file ? CHECK_LOWEST_LANE : 0;
    for (size_t shape = 0; shape < USUAL_CASE; shape++)
        checks |= absence.to_call[shape] & (mask.value ? BITS_IN_WARP : within) ? 1u << shape : 0;
    if (checks & ~meeting->checks & 1u << ROWS_OF_WHOLE_WARPS) {
        meeting->place = ir_place_of(module, in->function, call);
        meeting->checked_from = ir_outermost_place(module, in->function, call);
    }
    meeting->checks |= checks;
    if (!meeting->follows_exit && ((mask.is_constant ? absence.to_exit : absence.only_to_exit) & within)) {
        meeting->follows_exit = true;
        meeting->exit_from = ir_outermost_place(module, in->function, call);
    }
}

static struct function_view *views_of(const struct ir_module *module, bool is_relocatable)
{
    const bool *reaches_marker = ir_functions_that_reach(module, MEETING_MARKER);
    struct function_view *views = alloc((module->function_count + 1) * sizeof *views);
    bool calls_by_pointer = false;
    for_each_function (function, module)
        calls_by_pointer |= function->is_pointed_to && reaches_marker[function->index];
    for_each_function (function, module) {
        struct function_view *view = &views[function->index];
        if (!function->instructions || !(reaches_marker[function->index] || calls_by_pointer))
            continue;
        *view = (struct function_view){
            .function = function, .flow = flow_of(function), .reaches_marker = reaches_marker};
        for (enum block_shape shape = 0; shape <= USUAL_CASE; shape++)
            view->by_shape[shape] = divergence_of(&view->flow, shape);
        view->context.absence.is_for_other_file = is_relocatable && function->is_exported;
        view->context.after_return.may_exit = function->is_kernel;
    }
    return views;
}

void add_meetings(struct meetings *meetings, const struct ir_module *module, bool is_relocatable)
{
    struct function_view *views = views_of(module, is_relocatable), *end = views + module->function_count;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (const struct function_view *view = views; view < end; view++)
            has_grown |= view->function && pass_context_on(module, views, view);
    }
    for (const struct function_view *view = views; view < end; view++)
        for (size_t i = 0; view->function && i < view->function->instruction_count; i++)
            if (ir_calls(&view->function->instructions[i], MEETING_MARKER))
                add_call(meetings, module, view, &view->function->instructions[i]);
}

static bool is_same_place(struct ir_place one, struct ir_place other)
{
    return one.line == other.line && equal(one.path, other.path);
}

struct ir_finding undecided_meeting(const struct meetings *meetings)
{
    for (size_t i = 0; i < meetings->count; i++) {
        const struct meeting *each = &meetings->sites[i];
        if (!each->follows_exit || !(each->checks & 1u << ROWS_OF_WHOLE_WARPS))
            continue;
        const char *what = "calls a warp function that lanes of its mask can miss, by an exit or on their "
                           "way to another call";
        if (!is_same_place(each->checked_from, each->place))
            what = format("%s, from %s:%zu", what, each->checked_from.path, each->checked_from.line);
        if (!is_same_place(each->exit_from, each->checked_from))
            what =
                format("%s; the exit comes before %s:%zu", what, each->exit_from.path, each->exit_from.line);
        return (struct ir_finding){what, each->place};
    }
    return (struct ir_finding){0};
}

const char *option_for_checks(const struct meetings *meetings)
{
    struct strings pairs = {0};
    for (size_t i = 0; i < meetings->count; i++) {
        const struct meeting *each = &meetings->sites[i];
        unsigned checks = each->follows_exit ? each->checks & ~CHECK_LOWEST_LANE : each->checks;
        if (checks)
            strings_add(&pairs, format("%ld,%u", each->site, checks));
    }
    return format("-DHIPSHIM_WARP_CHECKS=%s", pairs.count ? strings_join(&pairs, ",") : "0,0");
}
