/* The kind, symbols and AMDGPU properties of a linker input. */
#ifndef HIPSHIM_OBJECTS_OBJECT_H
#define HIPSHIM_OBJECTS_OBJECT_H

#include "base/text.h"
#include "objects/bytes.h"

#include <stdint.h>

enum object_kind {
    OBJECT_UNKNOWN, /* a linker script, or something damaged */
    OBJECT_HOST,
    OBJECT_AMDGPU_ELF,
    OBJECT_AMDGPU_BITCODE,
};

/* The ELF header fields that lld requires to match in all the objects of a link. */
struct amdgpu_header {
    uint8_t os_abi, abi_version;
    uint32_t flags;
};

enum {
    AMDGPU_MACH_MASK = 0xff,
    AMDGPU_OS_ABI_HSA = 64
};

struct object {
    enum object_kind kind;
    struct bytes content;
    struct strings defined, undefined; /* global symbols, except weak references; only for AMDGPU */

    struct amdgpu_header header; /* ELF */
    bool is_shared;
    unsigned kernel_waves; /* the sum of the different wavefront sizes of its kernels: 0, 32, 64 or 96 */

    const char *producer;     /* bitcode: LLVM19.1.7 */
    const char *version_flag; /* its module flag for the code object version as NAME=VALUE, or NULL */
};

struct object object_read(struct bytes content);

/* The value of __oclc_ABI_version that fits HEADER: 400, 500 or 600, and 0 if it is not known. */
unsigned abi_constant_for(const struct amdgpu_header *header);

#endif
