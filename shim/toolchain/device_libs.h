/* Where installs keep ROCm's device libraries. */
#ifndef HIPSHIM_DEVICE_LIBS_H
#define HIPSHIM_DEVICE_LIBS_H

#include "base/text.h"

/* The folders below ROOT, in any known layout, that hold ocml.bc. */
struct strings device_lib_dirs(const char *root);

/* The LLVM release that built the libraries in DIR, such as 17; 0 if it cannot be known. */
unsigned device_libs_llvm_major(const char *dir);

/* oclc_abi_version_500.bc for 500. */
const char *abi_library_name(unsigned abi_constant);

#endif
