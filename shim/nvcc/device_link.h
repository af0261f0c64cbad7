/* Links relocatable device code into one more host object, which any linker can then take with the rest.
 *
 * clang makes such an object only on its way to a host link. So it is given a host linker that keeps that
 * object and links nothing. */
#ifndef HIPSHIM_NVCC_DEVICE_LINK_H
#define HIPSHIM_NVCC_DEVICE_LINK_H

#include "nvcc/job.h"

/* Whether a link of FILES has device code that no earlier device link has handled. */
bool nvcc_needs_device_link(const struct nvcc_job *job, const struct strings *files);

/* If FILES have no such code, OUTPUT is an empty object. */
struct strings nvcc_device_link_command(struct nvcc_job *job, const struct strings *files,
                                        const char *output);

/* The work of that host linker. ARGV lacks its name. */
void keep_device_code(const char *const *argv, const struct strings *env) __attribute__((noreturn));

#endif
