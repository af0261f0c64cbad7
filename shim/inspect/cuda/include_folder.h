/* The include folder of hipshim's CUDA toolkit, which is made for one installed HIP. */
#ifndef HIPSHIM_INSPECT_CUDA_INCLUDE_FOLDER_H
#define HIPSHIM_INSPECT_CUDA_INCLUDE_FOLDER_H

#include "base/text.h"

/* The release of CUDA that the headers follow, and the highest __CUDA_ARCH__ whose features they have. */
#define CUDA_LAYER_VERSION "12.4"
#define CUDA_LAYER_BUILD "131"
#define CUDA_LAYER_VERSION_NUMBER 12040
#define CUDA_LAYER_ARCH 800

/* Fills DIR for the HIP whose headers are in HIP_INCLUDE. DIR can be renamed afterwards. Sets errno. */
bool cuda_include_write(const char *dir, const char *hip_include);

/* The files and folders that the result depends on. */
struct strings cuda_include_inputs(const char *hip_include);

#endif
