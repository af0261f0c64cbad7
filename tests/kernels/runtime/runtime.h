/* As much of HIP's runtime as small programs call, on top of the executor. There is one device, and every
 * call has ended when it returns. A kernel that fails ends the program. */
#pragma once

#define __HIP_PLATFORM_AMD__
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../executor/executor.h"

enum {
    MULTIPROCESSORS = 4,
    MAX_BLOCK_SIZE = 1024,
    SHARED_MEMORY_SIZE = 64 << 10,
    MEMORY_SIZE = 1 << 30,
};

/* errors.c. status() keeps an error for hipGetLastError(). */
hipError_t status(hipError_t error);
__attribute__((noreturn)) void exit_with(const char *message);

static inline hipError_t require(bool holds, hipError_t otherwise)
{
    return holds ? hipSuccess : status(otherwise);
}

/* modules.c */
struct kernel {
    struct executor_module *module;
    const char *name;
};
const char *device_arch(void);
unsigned device_wave_size(void);
const struct kernel *kernel_of(const void *handle);

/* memory.c */
void add_device_variable(void *address, size_t size);
