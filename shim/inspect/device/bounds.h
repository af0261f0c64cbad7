/* Tests such as `i < n` in optimized IR, which a thread fails for good once its index has passed the end. */
#ifndef HIPSHIM_BOUNDS_H
#define HIPSHIM_BOUNDS_H

#include "inspect/device/flow.h"

/* One way out of a block. */
struct way {
    size_t block, successor;
};

/* Whether a thread that has gone the way TAKEN cannot go the way LATER. */
bool is_ruled_out(const struct flow *flow, struct way later, struct way taken);

#endif
