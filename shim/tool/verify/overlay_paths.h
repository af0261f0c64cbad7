/* Finds paths into hipshim's overlays in what a build made. An overlay is in a cache or a temporary folder,
 * or belongs to an install of hipshim, so a product that names one breaks on another machine. */
#ifndef HIPSHIM_VERIFY_OVERLAY_PATHS_H
#define HIPSHIM_VERIFY_OVERLAY_PATHS_H

#include "objects/elf_file.h"
#include "tool/verify/product.h"

/* Each of these adds a fault to PRODUCT for every such path. */

/* The run paths and the needed libraries. */
void overlay_paths_check_elf(struct product *product, const struct elf_file *file);
void overlay_paths_check_text(struct product *product, struct bytes text);
void overlay_paths_check_link(struct product *product, const char *target);

/* The records of a build folder, and instructions for building, have good reason to name an overlay. */
bool may_name_overlay(const char *path);

#endif
