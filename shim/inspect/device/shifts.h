/* A shift by 32 or more moves all bits out on NVIDIA's GPUs. AMD's use only five bits of the count. */
#ifndef HIPSHIM_SHIFTS_H
#define HIPSHIM_SHIFTS_H

#include "inspect/device/ir.h"

/* In optimized IR, the first 32-bit shift whose count follows from the lane alone and is too great in one. */
struct ir_finding shift_beyond_word(const struct ir_module *module);

#endif
