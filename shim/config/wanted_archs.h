/* The archs to build for when a command names none. */
#ifndef HIPSHIM_WANTED_ARCHS_H
#define HIPSHIM_WANTED_ARCHS_H

#include "config/settings.h"

#define HIPCC_ARCH_VARIABLE "HCC_AMDGPU_TARGET"
#define GPU_SOURCE "the GPUs present"

struct wanted_archs {
    struct strings ids;      /* without repeats and clashes */
    const char *source;      /* a variable, a file and line, or GPU_SOURCE; NULL if there are none */
    struct strings listed;   /* as the source has them, clashes included */
    struct strings warnings; /* one for each item of another tool's variable that was ignored */
};

struct wanted_archs wanted_archs(const struct settings *settings, const struct strings *env);

/* The processors of this machine's GPUs, from the kernel driver. */
struct strings gpus_present(void);

#endif
