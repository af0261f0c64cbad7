/* Gives hipPointerAttribute_t's first member its name from before HIP 6, beside the new one.
 * HIP's own definition is read under another name, and serves to check that the layout is the same. */
#pragma GCC system_header
#ifdef HIPSHIM_PORT_MEMORY_TYPE_H
#include_next <hip/hip_runtime_api.h>
#else
#define HIPSHIM_PORT_MEMORY_TYPE_H

#define hipPointerAttribute_t hipshim_attributes_of_hip
#define hipPointerGetAttributes hipshim_get_attributes_of_hip
#include_next <hip/hip_runtime_api.h>
#undef hipPointerAttribute_t
#undef hipPointerGetAttributes

typedef struct hipPointerAttribute_t {
    __extension__ union {
        enum hipMemoryType type;
        enum hipMemoryType memoryType;
    };
    int device;
    void *devicePointer;
    void *hostPointer;
    int isManaged;
    unsigned allocationFlags;
} hipPointerAttribute_t;

#define HIPSHIM_SAME_OFFSET(member)                                                                          \
    (__builtin_offsetof(hipPointerAttribute_t, member) ==                                                    \
     __builtin_offsetof(hipshim_attributes_of_hip, member))
typedef char hipshim_layout_is_the_same[sizeof(hipPointerAttribute_t) == sizeof(hipshim_attributes_of_hip) &&
                                                HIPSHIM_SAME_OFFSET(type) && HIPSHIM_SAME_OFFSET(device) &&
                                                HIPSHIM_SAME_OFFSET(devicePointer) &&
                                                HIPSHIM_SAME_OFFSET(hostPointer) &&
                                                HIPSHIM_SAME_OFFSET(isManaged) &&
                                                HIPSHIM_SAME_OFFSET(allocationFlags)
                                            ? 1
                                            : -1];
#undef HIPSHIM_SAME_OFFSET

#ifdef __cplusplus
extern "C"
#endif
    __attribute__((visibility("default"))) hipError_t
    hipPointerGetAttributes(hipPointerAttribute_t *attributes, const void *pointer);

#endif
