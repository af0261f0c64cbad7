/* Whether the project's device code depends on the width of the wavefront, in IR with markers. */
#ifndef HIPSHIM_WIDTH_H
#define HIPSHIM_WIDTH_H

#include "inspect/device/ir.h"

/* For each function, whether it can run. ONLY may be NULL, and else says which kernels and exports count. */
bool *reached_functions(const struct ir_module *module, bool is_relocatable, const bool *only);

/* Whether code that can run calls a function for warps of 32. With IS_RELOCATABLE, other files can call. */
bool uses_warps_of_32(const struct ir_module *module, bool is_relocatable);

/* The first place at which such code of the project, or of a library that is not the toolchain's, works
 * across the wavefront or differs from what it is with 32 lanes. Neither module is optimized. */
struct ir_finding use_of_hardware_width(const struct ir_module *wide, const struct ir_module *narrow,
                                        bool is_relocatable);

/* The first instruction of MODULE that is not the same in OTHER. */
struct ir_finding first_other_code(const struct ir_module *module, const struct ir_module *other);

/* In optimized IR, a shuffle whose distance, lane or width is a constant that does not fit a warp. */
struct ir_finding shuffle_beyond_warp(const struct ir_module *module);

/* In optimized IR, whether there is such a shuffle, or code with warps divides a thread's index by 64. */
bool groups_threads_by_64(const struct ir_module *module);

/* A call by which warps of 32 in one of these MODULES would work with relocatable code that is in none. */
struct ir_finding call_across_files(const struct ir_module *const *modules, size_t count);

#endif
