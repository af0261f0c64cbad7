/* Keeps a compiler cache that has called the shim from serving an object that was built under other settings.
 */
#ifndef HIPSHIM_CACHE_IN_FRONT_H
#define HIPSHIM_CACHE_IN_FRONT_H

#include "wrapper/request.h"

#define CACHE_IN_FRONT_RULE "ccache-in-front"

/* Returns at once, unless a cache needs something other than the tool's own answer. */
void answer_cache_in_front(const struct request *request);

#endif
