/* Reads an LLVM module's target, symbols and code object version. It supports LLVM 5 and later. */
#ifndef HIPSHIM_OBJECTS_BITCODE_H
#define HIPSHIM_OBJECTS_BITCODE_H

#include "objects/object.h"

#define BITCODE_MAGIC "BC\xc0\xde"

/* Whether an LLVM triple is for AMD GPUs: amdgcn-amd-amdhsa, or amdgpu9.0a-amd-amdhsa since LLVM 24. */
bool is_amdgpu_triple(const char *triple);

/* Fills in OBJECT from its content. */
void bitcode_read(struct object *object);

typedef bool byte_array_filter(struct bytes start);
typedef void byte_array_visitor(struct bytes array, void *context);

/* Visits each constant byte array in the module for which WANTED accepts the first few bytes. False if the
 * module cannot be read. */
bool bitcode_visit_byte_arrays(struct bytes module, byte_array_filter *wanted, byte_array_visitor *visit,
                               void *context);

#endif
