/* Judges .kpack files, and the libraries whose device code was moved into them. */
#ifndef HIPSHIM_VERIFY_KPACKS_H
#define HIPSHIM_VERIFY_KPACKS_H

#include "objects/region.h"
#include "tool/readers/registrations.h"
#include "tool/verify/product.h"

/* Fills in PRODUCT from a .kpack file by itself. */
void kpack_examine(struct product *product, struct region file);

/* Notes in PRODUCT what the library FILE needs from .kpack files. False if it refers to none. */
bool kpack_note_needs(struct product *product, const struct elf_file *file,
                      const struct registrations *registrations);

/* Finds and checks that code for each of PRODUCTS, from FIRST on. It runs after all the files have been read,
 * because a library and its .kpack files usually come in different wheels. */
void kpack_resolve_needs(struct product *first);

#endif
