/* Which values and branches of a function can differ between the threads of a wavefront. */
#ifndef HIPSHIM_DIVERGENCE_H
#define HIPSHIM_DIVERGENCE_H

#include "inspect/device/flow.h"

/* Something differs by a set of the bits of a lane's number. `lane < 16` differs by the bits 16 and 32. */
enum {
    BITS_IN_WARP = 31,
    BIT_OF_WARP = 32,
    ALL_LANE_BITS = 63
};

/* What is assumed of a block. include/hipshim/cuda/warp.h tells the first three apart by these numbers. */
enum block_shape {
    ROWS_OF_WHOLE_WARPS, /* blockDim.x is a multiple of 32 */
    ONE_ROW,
    ANY_SHAPE,
    /* As the first. And a sum with threadIdx.y is a thread's number in its block, and what is combined with a
     * butterfly shuffle is a whole warp's reduction. This is not sure, so it may never remove a check. */
    USUAL_CASE
};

struct spread {
    unsigned char bits;
    unsigned char zeros; /* how many of the lowest five bits of the value are zero */
    bool is_known;
    bool counts_lanes; /* those bits are the lane's number, and the others are the same in a warp */
    bool is_partners;  /* a butterfly shuffle has brought it */
    bool inverts_vote; /* it can have the bits of lanes that were absent from a vote */
    size_t vote;       /* the rank of the last block with a vote that it follows from, plus 1 */
};

struct divergence {
    const struct flow *flow;
    enum block_shape shape;
    struct spread *values;   /* by the index of an instruction */
    unsigned char *branches; /* the bits by which threads that are in a block together can leave it apart */
    bool **arms;             /* for such a block, those that can run before its threads join */
};

struct divergence divergence_of(const struct flow *flow, enum block_shape shape);

/* The bits by which some threads can come to BLOCK while others go to TARGET without passing it. */
unsigned parting_before(const struct divergence *divergence, size_t block, size_t target);

/* For each block, whether its branch is not sure to be the same for the threads of a wavefront. */
bool *branches_that_may_part_wavefront(const struct flow *flow);

/* For each block, whether its branch follows from the low five bits of threadIdx.x. */
bool *branches_seen_to_part_warp(const struct flow *flow);

#endif
