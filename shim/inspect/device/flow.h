/* Where the threads of a block can part in a function of optimized IR, and where they join again. */
#ifndef HIPSHIM_FLOW_H
#define HIPSHIM_FLOW_H

#include "inspect/device/ir.h"

#define BARRIERS "llvm.amdgcn.s.barrier* __ockl_wgred_*"

/* The arrays are by the index of a block. A block that ends in a trap counts as nobody's successor. */
struct flow {
    const struct ir_function *function;
    size_t *join; /* its immediate post-dominator, or SIZE_MAX for the function's end */
    size_t *dominator;
    size_t *order, count; /* the blocks that can run, each after those that lead to it without a back edge */
    size_t *rank;         /* its place in ORDER */
    bool **loop;          /* the blocks of the loop that it heads, or NULL */
};

struct flow flow_of(const struct ir_function *function);

bool flow_traps(const struct flow *flow, size_t block);

bool flow_is_back_edge(const struct flow *flow, size_t from, size_t to);

/* The last block that all ways to ONE and to OTHER pass. It may be one of them. */
size_t flow_common_dominator(const struct flow *flow, size_t one, size_t other);

/* The blocks of one arm of the branch that ends BLOCK. They can run before its threads join or return to it.
 */
bool *flow_arm(const struct flow *flow, size_t block, size_t successor);

/* The blocks of the loop that the branch of BLOCK can leave, or NULL if it leaves none. */
bool *flow_loop(const struct flow *flow, size_t block);

/* A load, or an atomic operation that leaves the memory as it is. */
bool only_reads(const struct ir_instruction *instruction);

#endif
