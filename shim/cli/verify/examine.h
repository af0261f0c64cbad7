/* Reads one build product: an object, archive, library, program, code object or bundle. */
#ifndef HIPSHIM_VERIFY_EXAMINE_H
#define HIPSHIM_VERIFY_EXAMINE_H

#include "cli/verify/product.h"
#include "objects/bytes.h"

/* How much of a file is_product() needs. */
enum {
    PRODUCT_START_SIZE = 32
};

bool is_product(struct bytes start);

/* For a file that is no product: whether it has the name of one, and is not text, as a linker script is. */
bool is_spoilt_product(const char *name, struct bytes start);

/* Fills in PRODUCT, whose name locates the members of a thin archive. */
void product_examine(struct product *product, struct bytes content);

#endif
