/* hipshim's CUDA toolkit is an overlay with the layout of NVIDIA's.
 *
 *     bin/nvcc     a script that starts lib/hipshim/hipshim-nvcc
 *     include/     CUDA's headers, made from HIP's
 *     lib64/       linker scripts that name HIP's libraries
 */
#ifndef HIPSHIM_TOOLKIT_LAYOUT_H
#define HIPSHIM_TOOLKIT_LAYOUT_H

/* The top of the toolkit, while --cuda is active. A build may set CUDA_HOME for itself. */
#define TOOLKIT_VARIABLE "_HIPSHIM_CUDA"

#define TOOLKIT_NVCC "bin/nvcc"
#define TOOLKIT_LIBRARIES "lib64"
#define TOOLKIT_DEVICE_LINKER "libexec/keep-device-code" /* see nvcc/device_link.h */
#define TOOLKIT_CLANG_LINK ".hipshim-clang"              /* to the compiler of device code */
#define TOOLKIT_ROCM_FLAGS ".hipshim-flags"              /* a response file with which that finds ROCm */

/* The top of the CUDA toolkit that holds PATH, or NULL. /usr/local/cuda counts even if it is not there. A
 * prefix that has other software too, such as /usr or a conda environment, does not. */
const char *toolkit_above(const char *path);

/* What stands in TOP for PATH, if that is another toolkit's top, nvcc, header or library. Else NULL. */
const char *toolkit_twin(const char *top, const char *path);

#endif
