/* The hipcc and hipconfig that hipshim supplies for a ROCm that has none. They follow hipcc 7, and stand at
 * ROOT/bin/NAME. */
#ifndef HIPSHIM_HIPCC_DRIVER_H
#define HIPSHIM_HIPCC_DRIVER_H

#include "toolchain/driver.h"

#define OWN_HIPCC_RULE "own-hipcc"

extern const struct driver hipcc_driver;

/* The clang that the hipcc at PATH runs for ARGV, which lacks the tool's name. NULL unless that hipcc is
 * ours. */
const char *own_hipcc_clang(const char *path, const char *const *argv, const struct strings *env);

#endif
