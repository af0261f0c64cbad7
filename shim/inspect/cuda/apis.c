/* How CUDA's names follow from HIP's. tests/clients/cuda_headers.bats compares the result with CUDA's
 * headers. */
#include "inspect/cuda/names.h"

#define RUNTIME_HEADERS                                                                                      \
    "hip/{hip_runtime_api,driver_types,library_types,surface_types,texture_types}.h "                        \
    "hip/amd_detail/amd_channel_descriptor.h"

/* HIP has one API for CUDA's two. These belong to the driver's, or to AMD alone. A source may use such a name
 * with CUDA's prefix for a function of its own. */
#define NOT_OF_THE_RUNTIME                                                                                   \
    "hip hip[_a-z]* hip*{R0[06]00,_st,_enum,_union} "                                                        \
    "hip{Api,Bin,Ctx,Drv,GL,Jit,Link,Module,Profiler,Register,Remove,Tex[OR],Unbind,Ext[A-Z]}* "             \
    "hip{ConfigureCall,GetProcAddress,GetStreamDeviceId,Init,LaunchByPtr,Reserved,Resourcetype} "            \
    "hip{SetupArgument,UUID,UserObject,Version,GraphExec,GraphNode,Offset3D,LaunchParams_t} "                \
    "hipArray{3D*,Create,Destroy,GetDescriptor,MapInfo,SparseSub*,_Format} hip*BatchMemOp* "                 \
    "hipDevice{Arch_t,ComputeCapability,Count,Get,GetName,GetUuid,Malloc*,Primary*} "                        \
    "hipDevice{Prop_t,TotalMem,_t,ptr_t} "                                                                   \
    "hipDriverProc* hipEvent{DisableSystemFence,Release*} "                                                  \
    "hipFunc{Cache_t,GetAttribute,tionLaunch*,tion_a*} "                                                     \
    "hipGetTexture{AlignmentOffset,Reference} hipGraphicsGL* hipGraphNodeTypeMemcpy?* "                      \
    "hipHost{Free,Malloc*} hip*{Uncached,Grain,CoherencyMode*,SignalMemory} hipKernel{Get,Name}* "           \
    "hipLibrary* hipLimit{Range,_t} hipMemory{TypeArray,TypeUnified} "                                       \
    "hipMipmappedArray{Create,Destroy,GetL*} "                                                               \
    "hipMem{Address*,AllocHost,AllocPitch,AllocationG*,AllocationProp,Create,Export*,Generic*,GetA*,GetH*} " \
    "hipMem{HandleType,HandleTypeGeneric,Import*,Map*,Operation*,Ptr*,RangeF*,RangeH*,Re*,SetAccess,Unmap} " \
    "hipMemcpy{?to?*,*Batch*,*Operand*,Attributes,*NoCU,Flag*,Param2D*,SrcAccess*,WithStream} hipMemsetD* "  \
    "hipPointer{Attribute_t,?etAttribute,_attribute} hipStream{MemOp*,WaitValue*,WriteValue*} "

/* HIP has one value for these, where CUDA has another name or a table of several. */
#define OTHER_ATTRIBUTES                                                                                     \
    "hipDeviceAttribute{*Specific*,Cuda*,Unused*,_t,*Arch*,Asic*,CanUseStream*,ClockInstr*,*Unmatched*} "    \
    "hipDeviceAttribute{Fine*,Hdp*,Image*,IsLarge*,Luid*,MaxAvail*,MaxSurface*,MaxThreadsDim,Name,Number*} " \
    "hipDeviceAttribute{PciChipId,Physical*,TotalGlobalMem,Uuid,WallClock*,AccessPolicy*,DeviceOverlap} "    \
    "hipDeviceAttribute{MemoryBusWidth,Persisting*,ReservedShared*,SharedMemPer*,Virtual*,PciDomainID} "     \
    "hipDeviceAttributeMaxTexture{?D[AGLM]*,Cubemap*} "

#define ERRORS_OF_THE_DRIVER                                                                                 \
    "hipError{ContextAlready*,Deinitialized,InvalidContext,InvalidHandle,InvalidImage,MapFailed} "           \
    "hipError{NoBinaryForGpu,NotFound,NotInitialized,OutOfMemory,UnmapFailed} "
#define ERRORS_OF_HIP "hipError{ECCNotCorrectable,InvalidKernelFile,LaunchTimeOut,Runtime*,Tbd} "

const struct cuda_api cuda_apis[] = {
    {
        .name = "runtime",
        .headers = RUNTIME_HEADERS,
        .spellings = {{"hipDeviceAttribute", "cudaDevAttr", false},
                      {"hip", "cuda", false},
                      {"make_hip", "make_cuda", false},
                      {"HIP_R_", "CUDA_R_", false},
                      {"HIP_C_", "CUDA_C_", false},
                      {"HIP_IPC_", "CUDA_IPC_", false}},
        .unlike = NOT_OF_THE_RUNTIME OTHER_ATTRIBUTES ERRORS_OF_THE_DRIVER ERRORS_OF_HIP
        "hipDeviceAttribute{MultiprocessorCount,MaxBlocksPerMultiProcessor} hipDevP2PAttrHip* *_FNUZ "
        "hip{BoundaryModeClamp,ChooseDevice,Error,GraphMemsetNodeGetParams,LaunchAttributeMax}",
        .pairs =
            "cudaDeviceProp=hipDeviceProp_t cudaDeviceAttr=hipDeviceAttribute_t cudaUUID_t=hipUUID "
            "cudaError=hipError_t cudaDataType_t=hipDataType cudaFuncCache=hipFuncCache_t "
            "cudaLimit=hipLimit_t "
            "cudaPointerAttributes=hipPointerAttribute_t cudaFreeHost=hipHostFree "
            "cudaHostAllocDefault=hipHostMallocDefault cudaHostAllocPortable=hipHostMallocPortable "
            "cudaHostAllocMapped=hipHostMallocMapped cudaHostAllocWriteCombined=hipHostMallocWriteCombined "
            "cudaThreadSynchronize=hipDeviceSynchronize cudaThreadExit=hipDeviceReset "
            "cudaDeviceBlockingSync=hipDeviceScheduleBlockingSync "
            "cudaDevAttrMultiProcessorCount=hipDeviceAttributeMultiprocessorCount "
            "cudaDevAttrGlobalMemoryBusWidth=hipDeviceAttributeMemoryBusWidth "
            "cudaDevAttrGpuOverlap=hipDeviceAttributeDeviceOverlap "
            "cudaDevAttrPciDomainId=hipDeviceAttributePciDomainID "
            "cudaDevAttrMaxBlocksPerMultiprocessor=hipDeviceAttributeMaxBlocksPerMultiProcessor "
            "cudaDevAttrMaxSharedMemoryPerBlockOptin=hipDeviceAttributeMaxSharedMemoryPerBlock "
            "cudaErrorCudartUnloading=hipErrorDeinitialized "
            "cudaErrorDeviceUninitialized=hipErrorInvalidContext "
            "cudaErrorECCUncorrectable=hipErrorECCNotCorrectable "
            "cudaErrorLaunchTimeout=hipErrorLaunchTimeOut "
            "cudaErrorInvalidKernelImage=hipErrorInvalidImage cudaErrorInvalidPtx=hipErrorInvalidKernelFile "
            "cudaErrorNoKernelImageForDevice=hipErrorNoBinaryForGpu cudaErrorSymbolNotFound=hipErrorNotFound",
    },
    {
        .name = "driver",
        .headers = RUNTIME_HEADERS,
        .spellings = {{"hipDeviceAttributeMaxTexture", "CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE", true},
                      {"hipDeviceAttribute", "CU_DEVICE_ATTRIBUTE_", true},
                      {"hipComputeMode", "CU_COMPUTEMODE_", true},
                      {"hipMemAttach", "CU_MEM_ATTACH_", true},
                      {"hipDeviceSchedule", "CU_CTX_SCHED_", true},
                      {"HIP_FUNC_ATTRIBUTE_", "CU_FUNC_ATTRIBUTE_", false},
                      {"HIP_LAUNCH_PARAM_", "CU_LAUNCH_PARAM_", false}},
        .unlike = OTHER_ATTRIBUTES "hipDeviceAttribute{*MultiProcessor,IsMultiGpuBoard,MemoryPoolSupportedH*}"
                                   " hipComputeMode{,Exclusive}",
        .pairs =
            "CUcontext=hipCtx_t CUmodule=hipModule_t CUfunction=hipFunction_t CUstream=hipStream_t "
            "CUevent=hipEvent_t CUuuid=hipUUID CUtexObject=hipTextureObject_t "
            "CUdevice_attribute=hipDeviceAttribute_t "
            "CUfunction_attribute=hipFunction_attribute CUjit_option=hipJitOption "
            "CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR="
            "hipDeviceAttributeMaxThreadsPerMultiProcessor "
            "CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH=hipDeviceAttributeMemoryBusWidth "
            "CU_DEVICE_ATTRIBUTE_GPU_OVERLAP=hipDeviceAttributeDeviceOverlap "
            "CU_DEVICE_ATTRIBUTE_VIRTUAL_{ADDRESS,MEMORY}_MANAGEMENT_SUPPORTED="
            "hipDeviceAttributeVirtualMemoryManagementSupported "
            "CUmemLocation=hipMemLocation CUmemAccessDesc=hipMemAccessDesc "
            "CUmemAllocationGranularity_flags=hipMemAllocationGranularity_flags "
            "CU_MEM_ALLOC_GRANULARITY_MINIMUM=hipMemAllocationGranularityMinimum "
            "CU_MEM_ALLOC_GRANULARITY_RECOMMENDED=hipMemAllocationGranularityRecommended "
            "CU_MEM_ALLOCATION_TYPE_PINNED=hipMemAllocationTypePinned "
            "CU_MEM_LOCATION_TYPE_DEVICE=hipMemLocationTypeDevice "
            "CU_MEM_ACCESS_FLAGS_PROT_NONE=hipMemAccessFlagsProtNone "
            "CU_MEM_ACCESS_FLAGS_PROT_READ=hipMemAccessFlagsProtRead "
            "CU_MEM_ACCESS_FLAGS_PROT_READWRITE=hipMemAccessFlagsProtReadWrite "
            "CU_STREAM_DEFAULT=hipStreamDefault CU_STREAM_NON_BLOCKING=hipStreamNonBlocking "
            "CU_EVENT_DEFAULT=hipEventDefault CU_EVENT_BLOCKING_SYNC=hipEventBlockingSync "
            "CU_EVENT_DISABLE_TIMING=hipEventDisableTiming CU_CTX_MAP_HOST=hipDeviceMapHost "
            "CU_MEMHOSTALLOC_PORTABLE=hipHostMallocPortable CU_MEMHOSTALLOC_DEVICEMAP=hipHostMallocMapped",
    },
    {
        .name = "driver_error",
        .headers = "hip/hip_runtime_api.h",
        .spellings = {{"hipError", "CUDA_ERROR_", true}},
        .unlike = ERRORS_OF_HIP
        "hipError{,_t,InitializationError,InsufficientDriver,LaunchFailure,Memory*} "
        "hipError{Missing*,Prior*,SetOnActiveProcess,MapBuffer*} "
        "hipErrorInvalid{Channel*,Configuration,Device?*,Mem*,Pitch*,Resource*,Symbol,Texture}",
        .pairs = "CUDA_SUCCESS=hipSuccess CUDA_ERROR_LAUNCH_FAILED=hipErrorLaunchFailure "
                 "CUDA_ERROR_LAUNCH_TIMEOUT=hipErrorLaunchTimeOut "
                 "CUDA_ERROR_INVALID_PTX=hipErrorInvalidKernelFile "
                 "CUDA_ERROR_ECC_UNCORRECTABLE=hipErrorECCNotCorrectable",
        .is_enum = true,
    },
    {
        .name = "constants",
        .headers = "hip/amd_detail/amd_hip_math_constants.h",
        .spellings = {{"HIP_", "CUDART_", false}},
    },
    {
        .name = "blas",
        .headers = "hipblas/hipblas.h hipblas-common/*.h",
        .spellings = {{"hipblas", "cublas", false}, {"HIPBLAS_", "CUBLAS_", false}},
        .unlike = "hipblasH[a-z]*",
        .pairs = "cublasHandle_t=hipblasHandle_t cublasGetStatusString=hipblasStatusToString "
                 "cublasGetStatusName=hipblasStatusToString cublasCreate_v2=hipblasCreate "
                 "cublasDestroy_v2=hipblasDestroy",
    },
    {
        .name = "fft",
        .headers = "hipfft/hipfft{,Xt}.h",
        .spellings = {{"hipfft", "cufft", false}, {"HIPFFT_", "CUFFT_", false}},
        /* Callbacks take HIP's vector types, and data on several GPUs has a layout of rocFFT's own. */
        .unlike = "hipfft{GetProperty,GetVersion,Callback*,Xt*} HIPFFT_{BACKWARD,CB_*,COPY_*,XT_*,FORMAT_*}",
        .pairs = "CUFFT_INVERSE=HIPFFT_BACKWARD cufftXtMakePlanMany=hipfftXtMakePlanMany "
                 "cufftXtGetSizeMany=hipfftXtGetSizeMany cufftXtExec=hipfftXtExec",
    },
    {
        .name = "rand",
        .headers = "hiprand/hiprand.h",
        .spellings = {{"hiprand", "curand", false}, {"HIPRAND_", "CURAND_", false}},
        .unlike = "HIPRAND_VERSION hiprandGet{Version,ScrambleConstants*}",
    },
    {
        .name = "rand_kernel",
        .headers = "hiprand/hiprand_kernel_rocm.h",
        .spellings = {{"hiprand", "curand", false}},
        .unlike = "hiprand{4,_*[a-z][24],_*[24]_double,_name,_mtgp32_*}",
    },
    {
        .name = "sparse",
        .headers = "hipsparse/*.h hipsparse/internal/*/*.h",
        .spellings = {{"hipsparse", "cusparse", false}, {"HIPSPARSE_", "CUSPARSE_", false}},
        .unlike = "hipsparse{GetVersion,?csr2gebsr*,?gebsr2gebsc*,SpSM_solve,SpVV_bufferSize}",
    },
    {
        .name = "rtc",
        .headers = "hip/hiprtc.h",
        .spellings = {{"hiprtc", "nvrtc", false}, {"HIPRTC_", "NVRTC_", false}},
        .unlike = "hiprtc{GetBitcode*,GetCode*,JIT*,Link*} HIPRTC_{JIT_*,ERROR_LINKING}",
        .pairs = "nvrtcGet{PTX,CUBIN}=hiprtcGetCode nvrtcGet{PTX,CUBIN}Size=hiprtcGetCodeSize",
    },
    /* This is only for sources that hipify has ported. The layer has its own. */
    {
        .name = "hip_bfloat16",
        .headers = "hip/amd_detail/amd_hip_bf16.h",
        .spellings = {{"__hip_bfloat16", "__nv_bfloat16", false}},
        .pairs = "nv_bfloat16=__hip_bfloat16 nv_bfloat162=__hip_bfloat162",
    },
    {0},
};
