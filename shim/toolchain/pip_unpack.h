/* Has ROCm's pip SDK unpack its devel tree, as the first call of one of its tools would. */
#ifndef HIPSHIM_PIP_UNPACK_H
#define HIPSHIM_PIP_UNPACK_H

#include "base/text.h"

/* Each does nothing unless there is such an SDK, with a devel package that is still packed. */
void pip_sdk_unpack_in(const char *prefix, const struct strings *env);
void pip_sdk_unpack_beside(const char *core, const struct strings *env);

#endif
