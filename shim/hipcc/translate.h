/* Which clang hipcc runs, and with what arguments. */
#ifndef HIPSHIM_HIPCC_TRANSLATE_H
#define HIPSHIM_HIPCC_TRANSLATE_H

#include "command/command.h"

struct own_hipcc {
    const char *hip_root;  /* the ROCm that it is supplied for */
    const char *rocm_root; /* the same, unless --rocm-path or ROCM_PATH names another that has a clang */
    const char *clang;
};

/* Its clang is NULL if ROOT has none. ARGV lacks the tool's name. */
struct own_hipcc own_hipcc_of(const char *root, const char *const *argv, const struct strings *env);

struct hipcc_translation {
    struct strings arguments; /* all of clang's, without its name */
    struct strings compile_flags,
        link_flags; /* what hipcc adds for each step, whether or not this call has it */
};

struct hipcc_translation own_hipcc_translate(const struct own_hipcc *hipcc, const char *const *argv,
                                             const struct strings *env);

#endif
