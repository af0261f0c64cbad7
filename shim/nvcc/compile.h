/* The command that compiles one of nvcc's inputs: clang for CUDA, and the host's compiler for C and C++. */
#ifndef HIPSHIM_NVCC_COMPILE_H
#define HIPSHIM_NVCC_COMPILE_H

#include "nvcc/job.h"

/* LANGUAGE_HIP stands for CUDA, and LANGUAGE_NONE for an object or a library. Any other file is fatal. */
enum language nvcc_language_of(const struct nvcc_options *options, const char *input);

/* The last part of PATH, with SUFFIX for its own. */
const char *name_with_suffix(const char *path, const char *suffix);

/* OUTPUT is NULL for stdout. PRODUCT is what a dependency file is named after and is about. */
struct strings nvcc_compile_command(const struct nvcc_job *job, const char *source, const char *output,
                                    const char *product);

#endif
