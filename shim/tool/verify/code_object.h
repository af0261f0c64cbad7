/* Checks the device code for one target, as ROCm's loader would. */
#ifndef HIPSHIM_VERIFY_CODE_OBJECT_H
#define HIPSHIM_VERIFY_CODE_OBJECT_H

#include "objects/bytes.h"
#include "tool/verify/product.h"

/* Notes in PRODUCT what is wrong with CODE, and returns the target on which it runs, or NULL for none.
 * LABEL is the target of its bundle entry and MEMBER its name in an archive; each may be NULL. */
const char *code_object_check(struct product *product, const char *member, const char *label,
                              struct bytes code);

/* The same for a bundle's entry, which may also be bitcode or SPIR-V, and must define KERNELS.
 * IS_FOR_RUNTIME says that no link will follow, so the code must be loadable as it is. */
const char *device_code_check(struct product *product, const char *member, const char *label,
                              struct bytes code, bool is_for_runtime, const struct strings *kernels);

#endif
