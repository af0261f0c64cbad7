/* Whether a call of hipcc is meant for AMD's GPUs or NVIDIA's, whichever hipcc itself would pick. */
#ifndef HIPSHIM_PLATFORM_H
#define HIPSHIM_PLATFORM_H

#include "command/command.h"

enum platform {
    PLATFORM_UNKNOWN,
    PLATFORM_AMD,
    PLATFORM_NVIDIA,
};

/* It may read the inputs of a link, so ask only where hipcc has picked nvcc. */
enum platform command_platform(const struct command *cmd);

#endif
