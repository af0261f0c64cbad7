/* Runs a kernel's device IR on the CPU, with the lanes of each wavefront in lockstep. It is not thread-safe.
 *
 * A function that fails returns NULL or false. executor_error() then starts with the failure's name: "bad
 * module", "bad launch", "unsupported", "bad address", "trap" or "hang". */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct executor_module;

#define EXECUTOR_MAX_COOPERATIVE_GROUPS 32

struct executor_launch {
    unsigned grid[3], block[3];
    unsigned dynamic_shared_size;
    /* A wavefront that needs more instructions than this counts as hung. */
    uint64_t step_limit;
    /* All workgroups run at once, and may wait for each other. */
    bool is_cooperative;
};

const char *executor_error(void);

/* PATH has bitcode of LLVM 22 or older, or text that LLVM 22 reads. A module lasts as long as the process. */
struct executor_module *executor_load(const char *path);
struct executor_module *executor_load_bytes(const void *bitcode, size_t size);

/* What the module was compiled for, and so runs as. */
unsigned executor_wave_size(const struct executor_module *module);

/* NULL after the last kernel. */
const char *executor_kernel_name(const struct executor_module *module, unsigned index);

/* The address of a __device__ or __constant__ variable. SIZE may be NULL. */
void *executor_global(struct executor_module *module, const char *name, size_t *size);

/* Memory that both the caller and kernels can use. Kernels can reach no other memory of the caller,
 * unless it is shared. executor_free() ends the sharing, and leaves such memory to the caller. */
void *executor_allocate(size_t size);
void executor_share(void *memory, size_t size);
void executor_free(void *memory);

/* Returns when the kernel has ended. ARGUMENTS points to each argument, as for hipLaunchKernel. */
bool executor_launch(struct executor_module *module, const char *kernel, const struct executor_launch *launch,
                     void *const *arguments);
