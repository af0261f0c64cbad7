/* Makes the precompiled header of one prefix for one pass, if that is safe. */
#ifndef HIPSHIM_FAST_PCH_MAKE_H
#define HIPSHIM_FAST_PCH_MAKE_H

#include "run/fast/pass.h"
#include "run/fast/prefix.h"

enum pch_outcome {
    PCH_MADE,
    PCH_TOO_SMALL,
    PCH_OBSTRUCTED, /* by something in its headers, which every longer prefix has too */
    PCH_REFUSED,
};

/* Fills the empty folder DIR. A prefix with less code than LEAST_CODE_SIZE is not worth it. */
enum pch_outcome pch_make(const struct pass_job *pass, const struct prefix *prefix, const char *dir,
                          long long least_code_size);

/* Whether pch_make would give PCH_OBSTRUCTED. This only preprocesses, which costs far less. */
bool pch_is_obstructed(const struct pass_job *pass, const struct prefix *prefix);

#endif
