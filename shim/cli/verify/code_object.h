/* Checks one AMDGPU ELF file as ROCm's loader would. */
#ifndef HIPSHIM_VERIFY_CODE_OBJECT_H
#define HIPSHIM_VERIFY_CODE_OBJECT_H

#include "cli/verify/product.h"
#include "objects/bytes.h"

/* Notes in PRODUCT what is wrong with CODE, and returns the target on which it runs, or NULL for none.
 * LABEL is the target of its bundle entry and MEMBER its name in an archive; each may be NULL. */
const char *code_object_check(struct product *product, const char *member, const char *label,
                              struct bytes code);

#endif
