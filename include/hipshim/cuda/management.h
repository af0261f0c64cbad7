/* nvml.h, as far as a benchmark needs it to report a GPU's clocks. The kernel's driver tells them. */
#ifndef HIPSHIM_CUDA_MANAGEMENT_H
#define HIPSHIM_CUDA_MANAGEMENT_H
#pragma GCC system_header

#include <glob.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

#define HIPSHIM_DRIVER_FOLDER "/sys/bus/pci/drivers/amdgpu"

typedef enum nvmlReturn_enum {
    NVML_SUCCESS = 0,
    NVML_ERROR_INVALID_ARGUMENT = 2,
    NVML_ERROR_NOT_SUPPORTED = 3,
    NVML_ERROR_NOT_FOUND = 6,
    NVML_ERROR_DRIVER_NOT_LOADED = 9
} nvmlReturn_t;

typedef enum nvmlClockType_enum {
    NVML_CLOCK_GRAPHICS,
    NVML_CLOCK_SM,
    NVML_CLOCK_MEM
} nvmlClockType_t;

/* Its bits hold the PCI address, above a 1 that keeps it from being null. */
typedef struct nvmlDevice_st *nvmlDevice_t;

static __inline__ const char *nvmlErrorString(nvmlReturn_t result)
{
    return result == NVML_SUCCESS                   ? "no error"
           : result == NVML_ERROR_NOT_SUPPORTED     ? "the GPU does not report this"
           : result == NVML_ERROR_NOT_FOUND         ? "no AMD GPU has this address"
           : result == NVML_ERROR_DRIVER_NOT_LOADED ? "the driver amdgpu is not loaded"
                                                    : "invalid argument";
}

static __inline__ nvmlReturn_t nvmlInit(void)
{
    return access(HIPSHIM_DRIVER_FOLDER, F_OK) == 0 ? NVML_SUCCESS : NVML_ERROR_DRIVER_NOT_LOADED;
}

/* Nothing is kept open. */
static __inline__ nvmlReturn_t nvmlShutdown(void)
{
    return NVML_SUCCESS;
}

/* The first of the GPU's files that PATTERN matches, or NULL. */
static __inline__ FILE *hipshim_open_gpu_file(nvmlDevice_t device, const char *pattern)
{
    const uintptr_t bits = (uintptr_t)device;
    char path[128];
    glob_t found;
    FILE *file;
    snprintf(path, sizeof path, HIPSHIM_DRIVER_FOLDER "/%04x:%02x:%02x.%x/%s", (unsigned)(bits >> 32),
             (uint8_t)(bits >> 24), (uint8_t)(bits >> 16), (uint8_t)(bits >> 8), pattern);
    if (glob(path, 0, NULL, &found) != 0)
        return NULL;
    file = fopen(found.gl_pathv[0], "re");
    globfree(&found);
    return file;
}

static __inline__ nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char *id, nvmlDevice_t *device)
{
    uintptr_t domain, bus, slot, function;
    nvmlDevice_t handle;
    FILE *vendor;
    if (!id || !device || sscanf(id, "%8lx:%2lx:%2lx.%1lx", &domain, &bus, &slot, &function) != 4)
        return NVML_ERROR_INVALID_ARGUMENT;
    handle = (nvmlDevice_t)(domain << 32 | bus << 24 | slot << 16 | function << 8 | 1);
    vendor = hipshim_open_gpu_file(handle, "vendor");
    if (!vendor)
        return NVML_ERROR_NOT_FOUND;
    fclose(vendor);
    *device = handle;
    return NVML_SUCCESS;
}

static __inline__ nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t clock,
                                                      unsigned *megahertz)
{
    unsigned long long hertz;
    FILE *file;
    int count;
    if (!device || !megahertz || (unsigned)clock > NVML_CLOCK_MEM)
        return NVML_ERROR_INVALID_ARGUMENT;
    file = hipshim_open_gpu_file(device,
                                 clock == NVML_CLOCK_MEM ? "hwmon/*/freq2_input" : "hwmon/*/freq1_input");
    if (!file)
        return NVML_ERROR_NOT_SUPPORTED;
    count = fscanf(file, "%llu", &hertz);
    fclose(file);
    if (count != 1)
        return NVML_ERROR_NOT_SUPPORTED;
    *megahertz = (unsigned)(hertz / 1000000);
    return NVML_SUCCESS;
}

#undef HIPSHIM_DRIVER_FOLDER

#endif
