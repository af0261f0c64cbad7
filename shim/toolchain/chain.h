/* What the shims further up have done for this call, handed down in a variable. */
#ifndef HIPSHIM_CHAIN_H
#define HIPSHIM_CHAIN_H

#include "base/text.h"

#define CHAIN_VARIABLE "_HIPSHIM_CHAIN"

enum {
    CHAIN_DEPTH_LIMIT = 16
};

size_t chain_depth(const struct strings *env);

/* Whether one of them ran the tool at PATH: if that led back here, it is a wrapper too. */
bool chain_has_run(const struct strings *env, const char *path);

/* Whether one of them has rewritten, logged or warned, which happens once for a build step. */
bool chain_has_acted(const struct strings *env);

void chain_extend(struct strings *env, const char *path, bool acted);

#endif
