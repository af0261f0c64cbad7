/* Streams and events. Work is done in the order of the calls, which is one of the orders that they allow. */
#include <time.h>

#include "runtime.h"

/* Neither is ever freed, so that a use after its end is an error. */
struct ihipStream_t {
    unsigned flags;
    bool is_destroyed;
};

struct ihipEvent_t {
    unsigned flags;
    bool is_destroyed, is_recorded;
    struct timespec time;
};

static bool is_built_in(hipStream_t stream)
{
    return (uintptr_t)stream <= (uintptr_t)hipStreamPerThread; // NOLINT(performance-no-int-to-ptr)
}

hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned flags)
{
    *stream = calloc(1, sizeof **stream);
    (*stream)->flags = flags;
    return hipSuccess;
}

hipError_t hipStreamCreate(hipStream_t *stream)
{
    return hipStreamCreateWithFlags(stream, hipStreamDefault);
}

hipError_t hipStreamCreateWithPriority(hipStream_t *stream, unsigned flags, int)
{
    return hipStreamCreateWithFlags(stream, flags);
}

hipError_t hipDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    *least = *greatest = 0;
    return hipSuccess;
}

hipError_t hipStreamQuery(hipStream_t stream)
{
    return require(is_built_in(stream) || !stream->is_destroyed, hipErrorInvalidHandle);
}

hipError_t hipStreamGetFlags(hipStream_t stream, unsigned *flags)
{
    *flags = is_built_in(stream) ? hipStreamDefault : stream->flags;
    return hipStreamQuery(stream);
}

hipError_t hipStreamDestroy(hipStream_t stream)
{
    if (is_built_in(stream) || stream->is_destroyed)
        return status(hipErrorInvalidHandle);
    stream->is_destroyed = true;
    return hipSuccess;
}

hipError_t hipStreamSynchronize(hipStream_t stream)
{
    return hipStreamQuery(stream);
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned)
{
    return hipStreamQuery(stream) ?: hipEventQuery(event);
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus *capture)
{
    *capture = hipStreamCaptureStatusNone;
    return hipStreamQuery(stream);
}

hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback, void *data, unsigned)
{
    hipError_t error = hipStreamQuery(stream);
    if (!error)
        callback(stream, hipSuccess, data);
    return error;
}

hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void *data)
{
    hipError_t error = hipStreamQuery(stream);
    if (!error)
        function(data);
    return error;
}

int hipGetStreamDeviceId(hipStream_t)
{
    return 0;
}

hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned flags)
{
    *event = calloc(1, sizeof **event);
    (*event)->flags = flags;
    return hipSuccess;
}

hipError_t hipEventCreate(hipEvent_t *event)
{
    return hipEventCreateWithFlags(event, hipEventDefault);
}

hipError_t hipEventQuery(hipEvent_t event)
{
    return require(event && !event->is_destroyed, hipErrorInvalidHandle);
}

hipError_t hipEventSynchronize(hipEvent_t event)
{
    return hipEventQuery(event);
}

hipError_t hipEventDestroy(hipEvent_t event)
{
    hipError_t error = hipEventQuery(event);
    if (!error)
        event->is_destroyed = true;
    return error;
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream)
{
    hipError_t error = hipEventQuery(event) ?: hipStreamQuery(stream);
    if (!error)
        event->is_recorded = clock_gettime(CLOCK_MONOTONIC, &event->time) == 0;
    return error;
}

static bool has_time(hipEvent_t event)
{
    return hipEventQuery(event) == hipSuccess && event->is_recorded &&
           !(event->flags & hipEventDisableTiming);
}

hipError_t hipEventElapsedTime(float *milliseconds, hipEvent_t start, hipEvent_t stop)
{
    if (!has_time(start) || !has_time(stop))
        return status(hipErrorInvalidHandle);
    *milliseconds = (float)(stop->time.tv_sec - start->time.tv_sec) * 1e3F +
                    (float)(stop->time.tv_nsec - start->time.tv_nsec) / 1e6F;
    return hipSuccess;
}
