/* Options that nvcc and NVRTC pass on to NVIDIA's own tools. */
#ifndef HIPSHIM_NVCC_OPTIONS_H
#define HIPSHIM_NVCC_OPTIONS_H

#include "command/command.h"

/* The name of a command whose flags hipshim's own nvcc is translating. */
#define NVCC_NAME "nvcc"

/* If -Xptxas or a similar wrapper holds an option that changes arithmetic, such as --fmad=false, this drops
 * the wrappers and adds that option to the command itself. */
void nvcc_unwrap_arithmetic(struct command *cmd);

#endif
