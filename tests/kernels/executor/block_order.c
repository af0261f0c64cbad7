/* Of the basic blocks at which lanes wait, a wavefront always runs the first in this order. A block comes
 * after all that lead to it, and a loop comes whole before its exits. So lanes that have parted meet again at
 * the first block that they share, and leave a loop together, as in the code of AMD's back end. */
#include "program.h"

struct node {
    LLVMBasicBlockRef block;
    struct node *successors[2];
    struct node *loop; /* the header of the innermost loop around it, not counting a loop that it heads */
    unsigned rank;     /* in postorder */
    UT_hash_handle hh;
};

struct graph {
    struct node *by_block, **postorder;
    unsigned count;
};

static struct node *visit(struct graph *graph, LLVMBasicBlockRef block)
{
    struct node *node;
    HASH_FIND_PTR(graph->by_block, &block, node);
    if (node)
        return node;
    node = zeroed(sizeof *node);
    node->block = block;
    HASH_ADD_PTR(graph->by_block, block, node);
    LLVMValueRef last = LLVMGetBasicBlockTerminator(block);
    if (LLVMGetNumSuccessors(last) > COUNT_OF(node->successors))
        fail_unsupported(last);
    for (unsigned i = LLVMGetNumSuccessors(last); i--;)
        node->successors[i] = visit(graph, LLVMGetSuccessor(last, i));
    node->rank = graph->count++;
    return graph->postorder[node->rank] = node;
}

static bool leads_into_loop(const struct node *node, const struct node *header)
{
    for (unsigned i = 0; i < COUNT_OF(node->successors); i++)
        if (node->successors[i] && (node->successors[i] == header || node->successors[i]->loop == header))
            return true;
    return false;
}

/* A loop has the blocks after its header that lead back to it. Most blocks head no loop, and mark nothing. */
static void mark_loop(const struct graph *graph, struct node *header)
{
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (unsigned rank = 0; rank < header->rank; rank++) {
            struct node *node = graph->postorder[rank];
            if (node->loop != header && leads_into_loop(node, header)) {
                node->loop = header;
                has_grown = true;
            }
        }
    }
}

static LLVMBasicBlockRef *append_loop(const struct graph *graph, const struct node *header,
                                      LLVMBasicBlockRef *end)
{
    for (unsigned rank = header ? header->rank : graph->count; rank--;) {
        const struct node *node = graph->postorder[rank];
        if (node->loop == header) {
            *end++ = node->block;
            end = append_loop(graph, node, end);
        }
    }
    return end;
}

LLVMBasicBlockRef *blocks_in_running_order(LLVMValueRef function, unsigned *count)
{
    struct graph graph = {.postorder = zeroed(LLVMCountBasicBlocks(function) * sizeof *graph.postorder)};
    visit(&graph, LLVMGetEntryBasicBlock(function));
    /* Outer loops come first, so that inner ones overwrite their marks. */
    for (unsigned rank = graph.count; rank--;)
        mark_loop(&graph, graph.postorder[rank]);
    LLVMBasicBlockRef *order = zeroed(graph.count * sizeof *order);
    *count = append_loop(&graph, NULL, order) - order;
    HASH_CLEAR(hh, graph.by_block);
    for (unsigned rank = 0; rank < graph.count; rank++)
        free(graph.postorder[rank]);
    free(graph.postorder);
    return order;
}
