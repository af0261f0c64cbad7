/* Finds the real ROCm install that an environment means. */
#ifndef HIPSHIM_OVERLAY_ROCM_H
#define HIPSHIM_OVERLAY_ROCM_H

#include "base/text.h"

/* Any part may be NULL. */
struct rocm {
    const char *root;
    const char *hipcc;
    const char *clang;       /* the one that hipcc runs, by the path that it uses */
    const char *llvm_bin;    /* the folder of that clang's own files */
    const char *device_libs; /* the folder of ocml.bc */
    bool is_shared;          /* other software lives in the root too, as in /usr or a conda environment */
};

/* ENV may have an overlay active: the answer is the same as without. */
struct rocm rocm_find(const struct strings *env);

#endif
