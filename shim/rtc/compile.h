/* Implements hiprtcCompileProgram: applies the rules, compiles, and compiles again if the result shows a
 * known fault of hipRTC. */
#ifndef HIPSHIM_RTC_COMPILE_H
#define HIPSHIM_RTC_COMPILE_H

#include "rtc/program.h"

/* Returns hipRTC's status. It never exits: a mistake in the settings becomes the program's log. */
int program_compile(struct program *program, int count, const char *const *options);

/* For a program with code_options: makes real_with_code, unless it is there already. */
int program_make_code(struct program *program);

#endif
