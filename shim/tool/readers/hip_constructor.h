/* Reads the constructor that clang generates to register device code with the HIP runtime.
 *
 * It passes a wrapper, which points at an offload bundle, to __hipRegisterFatBinary. Then it passes each
 * kernel's name to __hipRegisterFunction, directly or in a function that it calls. A stripped library says
 * nowhere else which kernels the host expects in which bundle, so this follows the x86-64 machine code. */
#ifndef HIPSHIM_OBJECTS_HIP_CONSTRUCTOR_H
#define HIPSHIM_OBJECTS_HIP_CONSTRUCTOR_H

#include "base/text.h"
#include "tool/readers/host_image.h"

struct hip_constructor {
    uint64_t wrapper;       /* its address; 0 if the function is no such constructor */
    struct strings kernels; /* the names point into the file */
    bool is_fully_read;     /* false if some of the code could not be followed */

    /* The new offload driver's constructor loops over a table of entries instead of naming each kernel. */
    const struct host_section *entries;
};

/* *BUDGET is the number of instructions that may still be decoded in this file. It bounds the time that a
 * damaged file can take. */
struct hip_constructor hip_constructor_at(const struct host_image *image, uint64_t address, size_t *budget);

#endif
