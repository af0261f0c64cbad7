/* Finds the real ROCm install that an environment means. */
#ifndef HIPSHIM_ROCM_H
#define HIPSHIM_ROCM_H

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

/* The answer is the same whether or not ENV has an overlay active. In a fresh pip environment this first has
 * the SDK unpack itself. */
struct rocm rocm_find(const struct strings *env);

/* Only the root, which needs no query to hipcc. NULL if there is no ROCm. */
const char *rocm_root(const struct strings *env);

/* The root of the ROCm that the program at PATH is part of, or NULL. PATH may be NULL. */
const char *rocm_root_of_tool(const char *path);

/* Whether /opt has a ROCm besides the one at ROOT. */
bool opt_has_other_rocm(const char *root);

/* The clang that belongs to the ROCm at ROOT, or NULL. */
const char *rocm_clang(const char *root);

#endif
