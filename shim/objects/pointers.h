/* The symbols that numbered pointer variables are initialized to point at. */
#ifndef HIPSHIM_OBJECTS_POINTERS_H
#define HIPSHIM_OBJECTS_POINTERS_H

#include "objects/bytes.h"

/* CODE is a linked AMDGPU code object or an LLVM module. Item N of the COUNT in the result is the target of
 * the variable whose name has PREFIX and then N; NULL if there is none, or if it points at no symbol's start.
 */
const char **pointer_targets(struct bytes code, const char *prefix, size_t count);

#endif
