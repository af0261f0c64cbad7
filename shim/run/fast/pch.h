/* Chooses the precompiled header for a pass, and decides when making one will pay. */
#ifndef HIPSHIM_FAST_PCH_H
#define HIPSHIM_FAST_PCH_H

#include "run/fast/manifest.h"
#include "run/fast/pass.h"

struct pch {
    const struct prefix *prefix;
    struct manifest manifest;
    bool is_new;
};

/* The longest of the source's prefixes that has a current precompiled header, or deserves one now. Or NULL.
 */
const struct pch *pch_for(const struct pass_job *pass);

/* Says whether the compile with it could be kept. A header that mostly costs a second compile is dropped. */
void pch_report(const struct pass_job *pass, const struct pch *pch, bool was_useful);

#endif
