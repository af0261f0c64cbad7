/* nvrtc.h, on top of hipRTC. Where NVRTC gives PTX or a cubin, the result is a code object for the current
 * GPU. */
#ifndef HIPSHIM_CUDA_RTC_H
#define HIPSHIM_CUDA_RTC_H
#pragma GCC system_header

#include "base.h"

#include "generated/enter_rocm.h"
#include <hip/hiprtc.h>
#include "generated/leave_rocm.h"

#include "generated/rtc_names.h"

#undef nvrtcVersion
static __inline__ nvrtcResult nvrtcVersion(int *major, int *minor)
{
    if (!major || !minor)
        return HIPRTC_ERROR_INVALID_INPUT;
    *major = HIPSHIM_CUDA_VERSION / 1000;
    *minor = HIPSHIM_CUDA_VERSION % 1000 / 10;
    return HIPRTC_SUCCESS;
}

/* The program carries the text of CUDA's model, so that these kernels have warps of 32 lanes too. */
#undef nvrtcCreateProgram
static __inline__ nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name,
                                                 int count, const char *const *headers,
                                                 const char *const *names)
{
    static const char prelude[] =
#include "generated/rtc_prelude.h"
        ;
    nvrtcResult result;
    char *whole = source ? (char *)malloc(sizeof prelude + strlen(source)) : NULL;
    if (!whole)
        return source ? HIPRTC_ERROR_OUT_OF_MEMORY : HIPRTC_ERROR_INVALID_INPUT;
    strcat(strcpy(whole, prelude), source);
    result = hiprtcCreateProgram(program, whole, name, count, (const char **)headers, (const char **)names);
    free(whole);
    return result;
}

/* Without NVIDIA's arch, hipRTC compiles for the current GPU. */
#undef nvrtcCompileProgram
static __inline__ nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int count, const char *const *options)
{
    const char **kept = (const char **)calloc((size_t)count + 1, sizeof *kept);
    nvrtcResult result;
    int i, kept_count = 0;
    if (!kept)
        return HIPRTC_ERROR_OUT_OF_MEMORY;
    for (i = 0; i < count; i++) {
        const int is_arch =
            !strncmp(options[i], "-arch", 5) || !strncmp(options[i], "--gpu-architecture", 18);
        if (!is_arch)
            kept[kept_count++] = options[i];
        else if (!strpbrk(options[i], "= "))
            i++;
    }
    result = hiprtcCompileProgram(program, kept_count, kept);
    free(kept);
    return result;
}

#endif
