/* Reads one build product: an object, archive, library, program, code object, bundle or .kpack file. */
#ifndef HIPSHIM_VERIFY_EXAMINE_H
#define HIPSHIM_VERIFY_EXAMINE_H

#include "tool/verify/product.h"

/* Fills in PRODUCT, whose name locates the members of a thin archive. */
void product_examine(struct product *product, struct region file);

#endif
