/* An overlay is in a cache or a temporary folder, or belongs to an install of hipshim, so a product that
 * loads libraries from one breaks on another machine. */
#ifndef HIPSHIM_VERIFY_OVERLAY_PATHS_H
#define HIPSHIM_VERIFY_OVERLAY_PATHS_H

#include "objects/elf_file.h"
#include "tool/verify/product.h"

/* Adds a fault to PRODUCT for each run path or needed library that leads into an overlay. */
void overlay_paths_check_elf(struct product *product, const struct elf_file *file);

#endif
