/* NVTX and the calls that start and stop a profiler. They do what CUDA's do while no profiler runs: nothing.
 */
#ifndef HIPSHIM_CUDA_PROFILING_H
#define HIPSHIM_CUDA_PROFILING_H
#pragma GCC system_header

#include "driver.h"
#include "runtime.h"

#include <wchar.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_NO_PUSH_POP_TRACKING (-2)

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration *nvtxStringHandle_t;

// clang-format off
enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum { NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII, NVTX_MESSAGE_TYPE_UNICODE, NVTX_MESSAGE_TYPE_REGISTERED };

typedef struct {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union { uint64_t ullValue; int64_t llValue; double dValue; uint32_t uiValue; int32_t iValue; float fValue; } payload;
    int32_t messageType;
    union { const char *ascii; const wchar_t *unicode; nvtxStringHandle_t registered; } message;
} nvtxEventAttributes_t;

#define HIPSHIM_NOTHING(name, ...) static __inline__ void name(__VA_ARGS__) {}
#define HIPSHIM_RETURNS(Result, result, name, ...) static __inline__ Result name(__VA_ARGS__) { return result; }
#define HIPSHIM_EVENTS(before, after, ...)                                                                   \
    HIPSHIM_NOTHING(before##Mark##after, __VA_ARGS__)                                                        \
    HIPSHIM_RETURNS(int, NVTX_NO_PUSH_POP_TRACKING, before##RangePush##after, __VA_ARGS__)                   \
    HIPSHIM_RETURNS(nvtxRangeId_t, 0, before##RangeStart##after, __VA_ARGS__)

HIPSHIM_EVENTS(nvtx, A, const char *text)
HIPSHIM_EVENTS(nvtx, W, const wchar_t *text)
HIPSHIM_EVENTS(nvtx, Ex, const nvtxEventAttributes_t *event)
HIPSHIM_EVENTS(nvtxDomain, Ex, nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event)
HIPSHIM_RETURNS(int, NVTX_NO_PUSH_POP_TRACKING, nvtxRangePop, void)
HIPSHIM_RETURNS(int, NVTX_NO_PUSH_POP_TRACKING, nvtxDomainRangePop, nvtxDomainHandle_t domain)
HIPSHIM_NOTHING(nvtxRangeEnd, nvtxRangeId_t range)
HIPSHIM_NOTHING(nvtxDomainRangeEnd, nvtxDomainHandle_t domain, nvtxRangeId_t range)
HIPSHIM_RETURNS(nvtxDomainHandle_t, 0, nvtxDomainCreateA, const char *name)
HIPSHIM_NOTHING(nvtxDomainDestroy, nvtxDomainHandle_t domain)
HIPSHIM_RETURNS(nvtxStringHandle_t, 0, nvtxDomainRegisterStringA, nvtxDomainHandle_t domain, const char *text)
HIPSHIM_NOTHING(nvtxNameCategoryA, uint32_t category, const char *name)
HIPSHIM_NOTHING(nvtxNameOsThreadA, uint32_t thread, const char *name)
HIPSHIM_NOTHING(nvtxNameCudaDeviceA, int device, const char *name)
HIPSHIM_NOTHING(nvtxNameCudaEventA, cudaEvent_t event, const char *name)
HIPSHIM_NOTHING(nvtxNameCudaStreamA, cudaStream_t stream, const char *name)

HIPSHIM_RETURNS(cudaError_t, cudaSuccess, cudaProfilerStart, void)
HIPSHIM_RETURNS(cudaError_t, cudaSuccess, cudaProfilerStop, void)
HIPSHIM_RETURNS(CUresult, CUDA_SUCCESS, cuProfilerStart, void)
HIPSHIM_RETURNS(CUresult, CUDA_SUCCESS, cuProfilerStop, void)
// clang-format on

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxNameOsThread nvtxNameOsThreadA

#undef HIPSHIM_EVENTS
#undef HIPSHIM_RETURNS
#undef HIPSHIM_NOTHING

#endif
