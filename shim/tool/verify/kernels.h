/* Compares the kernels that the host registers with those in the device code. */
#ifndef HIPSHIM_VERIFY_KERNELS_H
#define HIPSHIM_VERIFY_KERNELS_H

#include "objects/bundle.h"
#include "tool/readers/registrations.h"
#include "tool/verify/product.h"

/* A hash table of the kernels that a host file expects in each of its bundles. */
struct expected_kernels;

struct expected_kernels *expected_kernels_of(struct bytes file, const struct registrations *registrations);

/* An empty list if nothing is known about BUNDLE. */
struct strings kernels_expected_in(struct expected_kernels *expected, const struct bundle *bundle);

/* Adds a fault to PRODUCT for each of KERNELS that CODE, an ELF file or bitcode for TARGET, lacks. */
void kernels_check(struct product *product, const char *member, const char *target, struct bytes code,
                   const struct strings *kernels);

#endif
