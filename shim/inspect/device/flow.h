/* Where the threads of a block can part in a function of optimized IR, and where they join again. */
#ifndef HIPSHIM_FLOW_H
#define HIPSHIM_FLOW_H

#include "inspect/device/ir.h"

#define BARRIERS "llvm.amdgcn.s.barrier* __ockl_wgred_*"

/* The arrays are by the index of a block. A block that ends in a trap counts as nobody's successor. */
struct flow {
    const struct ir_function *function;
    size_t *join; /* its immediate post-dominator, or SIZE_MAX for the function's end */
};

struct flow flow_of(const struct ir_function *function);

/* The blocks of one arm of the branch that ends BLOCK. They can run before its threads join or return to it.
 */
bool *flow_arm(const struct flow *flow, size_t block, size_t successor);

/* The blocks of the loop that the branch of BLOCK can leave, or NULL if it leaves none. */
bool *flow_loop(const struct flow *flow, size_t block);

enum divergence {
    MAY_DIFFER_IN_BLOCK,   /* all that is not sure to be the same for the threads of a block */
    SEEN_TO_DIFFER_IN_WARP /* only what follows from the low five bits of threadIdx.x */
};

/* For each block, whether its branch depends on such a value. */
bool *flow_divergent_branches(const struct flow *flow, enum divergence kind);

/* A load, or an atomic operation that leaves the memory as it is. */
bool only_reads(const struct ir_instruction *instruction);

#endif
