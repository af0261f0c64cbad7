/* CUDA takes 0xffffffffUL for a full mask. To HIP it names one half of a wavefront of 64 lanes. */
#ifndef HIPSHIM_WIDE_MASKS_H
#define HIPSHIM_WIDE_MASKS_H

#include "inspect/device/ir.h"

/* A call of the project that can run, and gives one of HIP's functions a 64-bit mask whose upper half is
 * zero. MODULE is not optimized, since those functions would be inlined. */
struct ir_finding mask_for_lower_half(const struct ir_module *module, bool is_relocatable);

#endif
