/* The release of the HIP headers that a command's toolchain uses. */
#ifndef HIPSHIM_HIP_RELEASE_H
#define HIPSHIM_HIP_RELEASE_H

#include "toolchain/toolchain.h"

#include <stdlib.h>

/* 604 for HIP 6.4, and 0 if it is not known. */
static inline unsigned long hip_release(struct command *cmd)
{
    const char *version = toolchain_of(cmd)->hip_version, *dot = version ? strchr(version, '.') : NULL;
    return dot ? 100 * strtoul(version, NULL, 10) + strtoul(dot + 1, NULL, 10) : 0;
}

#endif
