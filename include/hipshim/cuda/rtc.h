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

static __inline__ const char *hipshim_rtc_option(const char *option)
{
    static const char *const meanings[][2] = {{"-use_fast_math", "-fgpu-flush-denormals-to-zero"},
                                              {"-ftz=true", "-fgpu-flush-denormals-to-zero"},
                                              {"-ftz=false", "-fno-gpu-flush-denormals-to-zero"},
                                              {"-fmad=false", "-ffp-contract=off"}};
    size_t i;
    for (i = 0; i < sizeof meanings / sizeof *meanings; i++)
        if (!strcmp(option + !strncmp(option, "--", 2), meanings[i][0]))
            return meanings[i][1];
    return option;
}

/* Without NVIDIA's arch, hipRTC compiles for the current GPU. */
#undef nvrtcCompileProgram
static __inline__ nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int count, const char *const *options)
{
    /* As in nvcc: NVIDIA's compiler does not hold device code to these rules of C++. */
    static const char *const lenient[] = {"-fno-strict-aliasing", "-fno-strict-return", "-fno-finite-loops",
                                          "-fno-strict-float-cast-overflow",
                                          "-fno-delete-null-pointer-checks"};
    int i, kept_count = sizeof lenient / sizeof *lenient;
    const char **kept = (const char **)calloc((size_t)count + kept_count, sizeof *kept);
    nvrtcResult result;
    if (!kept)
        return HIPRTC_ERROR_OUT_OF_MEMORY;
    memcpy(kept, lenient, sizeof lenient);
    for (i = 0; i < count; i++) {
        const int is_arch =
            !strncmp(options[i], "-arch", 5) || !strncmp(options[i], "--gpu-architecture", 18);
        if (!is_arch)
            kept[kept_count++] = hipshim_rtc_option(options[i]);
        else if (!strpbrk(options[i], "= "))
            i++;
    }
    result = hiprtcCompileProgram(program, kept_count, kept);
    free(kept);
    return result;
}

#endif
