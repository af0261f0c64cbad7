/* Finds the symbols that a set of numbered pointer variables is initialized with. */
#ifndef HIPSHIM_OBJECTS_POINTERS_H
#define HIPSHIM_OBJECTS_POINTERS_H

#include "objects/bytes.h"

/* CODE is a linked AMDGPU code object or an LLVM module. The result has COUNT items. Item N is the symbol
 * that the variable whose name contains PREFIX followed by N points at. It is NULL if there is no such
 * variable, or if it does not point at the start of a symbol. */
const char **pointer_targets(struct bytes code, const char *prefix, size_t count);

#endif
