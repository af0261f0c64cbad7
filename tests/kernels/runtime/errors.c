#include "runtime.h"

static hipError_t last_error;

hipError_t status(hipError_t error)
{
    return last_error = error;
}

void exit_with(const char *message)
{
    fflush(stdout);
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

hipError_t hipPeekAtLastError(void)
{
    return last_error;
}

hipError_t hipGetLastError(void)
{
    hipError_t error = last_error;
    last_error = hipSuccess;
    return error;
}

const char *hipGetErrorName(hipError_t error)
{
#define NAMED(name)                                                                                          \
    case name:                                                                                               \
        return #name
    switch (error) {
        NAMED(hipSuccess);
        NAMED(hipErrorCooperativeLaunchTooLarge);
        NAMED(hipErrorInvalidConfiguration);
        NAMED(hipErrorInvalidDevice);
        NAMED(hipErrorInvalidDeviceFunction);
        NAMED(hipErrorInvalidHandle);
        NAMED(hipErrorInvalidPitchValue);
        NAMED(hipErrorInvalidSymbol);
        NAMED(hipErrorInvalidValue);
        NAMED(hipErrorNotSupported);
        NAMED(hipErrorOutOfMemory);
    default:
        return "hipErrorUnknown";
    }
}

const char *hipGetErrorString(hipError_t error)
{
    return error == hipSuccess ? "no error" : hipGetErrorName(error);
}
