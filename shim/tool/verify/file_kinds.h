/* Tells from a file's name and first bytes whether verify is concerned with it. */
#ifndef HIPSHIM_VERIFY_FILE_KINDS_H
#define HIPSHIM_VERIFY_FILE_KINDS_H

#include "objects/bytes.h"

/* How much of a file these functions need. */
enum {
    FILE_START_SIZE = 64
};

/* An ELF file, bitcode, archive, offload bundle or .kpack file. */
bool is_product(struct bytes start);

/* Code for another system, such as Mach-O, WebAssembly or an NVIDIA cubin. Its damage does not matter. */
bool is_foreign_code(struct bytes start);

bool is_text(struct bytes start);

bool has_product_name(const char *path);

/* For a file that is no product: whether its name says that it should be one. A linker script or a library
 * for macOS has such a name too, and is not damaged. */
bool is_damaged_product(const char *path, struct bytes start);

#endif
