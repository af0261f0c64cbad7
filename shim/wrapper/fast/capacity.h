/* How much of the machine this process may use, within its container's limits. */
#ifndef HIPSHIM_FAST_CAPACITY_H
#define HIPSHIM_FAST_CAPACITY_H

#include <stdbool.h>

/* The most passes that all shims together may run: one for each core, as far as the memory limit allows. */
int capacity_in_passes(void);

/* Whether there is a core that nothing else is running on, right now. */
bool capacity_has_idle_core(void);

/* Whether there is free memory for one more pass, right now. */
bool capacity_has_memory(void);

#endif
