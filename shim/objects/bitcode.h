/* Reads an LLVM module's target, symbols and code object version, from LLVM 5 on. */
#ifndef HIPSHIM_OBJECTS_BITCODE_H
#define HIPSHIM_OBJECTS_BITCODE_H

#include "objects/object.h"

#define BITCODE_MAGIC "BC\xc0\xde"

/* Fills in OBJECT from its content. */
void bitcode_read(struct object *object);

#endif
