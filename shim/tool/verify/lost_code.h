/* A file that lost its device code must not pass for one that never had any. */
#ifndef HIPSHIM_VERIFY_LOST_CODE_H
#define HIPSHIM_VERIFY_LOST_CODE_H

#include "tool/readers/registrations.h"
#include "tool/verify/product.h"

/* Notes in PRODUCT if the host code of FILE needs device code that is not there. MEMBER may be NULL. */
void lost_code_check(struct product *product, const char *member, const struct elf_file *file,
                     const struct registrations *registrations, bool has_bundles);

#endif
