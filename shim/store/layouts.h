/* Where AMD, distributions, conda and pip put the parts of a ROCm install, relative to its root. */
#ifndef HIPSHIM_LAYOUTS_H
#define HIPSHIM_LAYOUTS_H

#include "base/text.h"

#define STANDARD_ROCM_ROOT "/opt/rocm"

enum rocm_part {
    PART_LLVM_PROGRAMS,        /* ROCm's own clang and lld */
    PART_SYSTEM_LLVM_PROGRAMS, /* every installed LLVM; relative to /, not to a ROCm root */
    PART_LLVM_LIBRARIES,       /* the folder that holds clang/VERSION */
    PART_DEVICE_LIBRARIES,
    PART_HOST_LIBRARIES,
};

/* The files below ROOT that match the glob NAME in a folder of PART. The preferred layout comes first. */
struct strings layout_files(const char *root, enum rocm_part part, const char *name);

/* The first of those that is a program, or NULL. */
const char *layout_program(const char *root, enum rocm_part part, const char *name);

#endif
