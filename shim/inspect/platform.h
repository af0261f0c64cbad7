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

/* Whether only another tool's variable or the GPUs present suggest AMD. That counts once nvcc has failed. */
bool command_only_hints_at_amd(const struct command *cmd);

/* What nvcc prints for a build that was not written for it. */
#define NVCC_REFUSALS                                                                                        \
    "nvcc fatal*Unknown option", "nvcc fatal*Don't know what to do with", "nvidia_detail/*: No such file",   \
        "nvcc: not found"

#endif
