/* OpenMP offload to AMD GPUs, which names its archs as HIP does. */
#ifndef HIPSHIM_OPENMP_H
#define HIPSHIM_OPENMP_H

#include "command/command.h"

/* clang generates code for OpenMP's pragmas. */
bool command_has_openmp(const struct command *cmd);

/* It compiles or links OpenMP for AMD GPUs and no other kind, and compiles no HIP. */
bool command_offloads_openmp(const struct command *cmd);

/* The arch that the -Xopenmp-target at INDEX names with -march=, or NULL. */
const char *openmp_target_arch(const struct command *cmd, size_t index);

/* It compiles such a source, and --offload-arch would not override an -march= of the user's. */
bool command_takes_openmp_archs(const struct command *cmd);

#endif
