/* The right to run passes at the same time. A call always has one slot. Each further one is a token from
 * the jobserver of make or Ninja or, without a jobserver, an idle core that no other shim has taken. */
#ifndef HIPSHIM_FAST_SLOTS_H
#define HIPSHIM_FAST_SLOTS_H

#include "base/text.h"

/* MOST is 0 for no limit of the user's. */
void slots_open(const struct strings *env, int most);

/* Takes slots until it has WANTED or none is free, or gives back those above WANTED. Returns how many it has.
 */
int slots_adjust(int wanted);

void slots_close(void);

/* For a forked child, which must not keep its parent's cores taken. */
void slots_forget(void);

#endif
