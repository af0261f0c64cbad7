/* How each build system finds its compiler or linker. */
#ifndef HIPSHIM_DOCTOR_LOOKUPS_H
#define HIPSHIM_DOCTOR_LOOKUPS_H

#include "toolchain/rocm.h"

struct lookup {
    struct strings command; /* the words that it would run; empty if it has nothing to try */
    const char *tool;       /* the compiler or linker among them, or NULL if that does not exist */
    const char *variable;   /* the variable that decided it, or NULL */
    bool prefers_pip;       /* it took ROCm's pip package without looking at PATH */
};

/* Some clients have several lookups, which must all lead to the shim. */
struct lookups {
    struct lookup *items;
    size_t count, capacity;
};

typedef void client_lookup(struct lookups *found, const struct strings *env, const struct rocm *rocm);

client_lookup look_up_as_pytorch, look_up_as_cupy, look_up_as_tvm, look_up_as_cmake, look_up_spelled_out_path;

#endif
