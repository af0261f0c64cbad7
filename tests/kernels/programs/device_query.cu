// What the host is told of the device, what a kernel sees of it, and how errors are reported.
#include "common.h"

__host__ __device__ int compiled_for()
{
#if !defined(__CUDA_ARCH__)
    return 0;
#elif __CUDA_ARCH__ >= 700
    return __CUDA_ARCH__;
#else
    return -1;
#endif
}

struct Report {
    int warp_size, arch, warps, threads;
    unsigned last_mask;
};

__global__ void inspect(Report *report)
{
#ifdef __CUDA_ARCH__
    const int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    const int threads = blockDim.x * blockDim.y * blockDim.z;
    const unsigned present = __ballot_sync(FULL_MASK, 1);
    if (thread % warpSize == 0) {
        atomicAdd(&report->warps, 1);
        atomicAdd(&report->threads, __popc(present));
    }
    if (thread == threads - 1 && blockIdx.x + blockIdx.y == 0) {
        report->warp_size = warpSize;
        report->arch = compiled_for();
        report->last_mask = present;
    }
#endif
}

static void show(const char *title, dim3 grid, dim3 block)
{
    DeviceArray<Report> report(1);
    inspect<<<grid, block>>>(report.get());
    const Report seen = *report.download();
    printf("%s: warpSize %d, arch %d, %d warps, %d threads, last mask %08x\n", title, seen.warp_size,
           seen.arch, seen.warps, seen.threads, seen.last_mask);
}

int main()
{
    int count, device, warp_size, major, most_threads;
    cudaDeviceProp properties;
    CHECK(cudaGetDeviceCount(&count));
    CHECK(cudaSetDevice(0));
    CHECK(cudaGetDevice(&device));
    CHECK(cudaGetDeviceProperties(&properties, device));
    CHECK(cudaDeviceGetAttribute(&warp_size, cudaDevAttrWarpSize, device));
    CHECK(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device));
    CHECK(cudaDeviceGetAttribute(&most_threads, cudaDevAttrMaxThreadsPerBlock, device));
    printf("warp size %d and %d, blocks of %d and %d threads\n", properties.warpSize, warp_size,
           properties.maxThreadsPerBlock, most_threads);
    printf("Ampere or later: %d, one capability: %d, host arch %d\n", major >= 8, major == properties.major,
           compiled_for());
    printf("48 KiB of shared memory: %d\n", properties.sharedMemPerBlock >= 48 << 10);

    show("one warp", 1, properties.warpSize);
    show("three warps", 2, 3 * warp_size);
    show("a short block", 1, 2 * warp_size + 9);
    show("three dimensions", dim3(2, 3), dim3(5, 4, 3));

    int grid_size, block_size, resident;
    CHECK(cudaOccupancyMaxPotentialBlockSize(&grid_size, &block_size, inspect, 0, 256));
    CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, inspect, block_size, 0));
    printf("suggested block is whole warps: %d, and fits: %d\n", block_size % warp_size == 0, resident > 0);

    inspect<<<1, 2 * most_threads>>>(nullptr);
    printf("too large a block fails: %d", cudaPeekAtLastError() != cudaSuccess);
    printf(", still %d", cudaGetLastError() != cudaSuccess);
    printf(", then %d\n", cudaGetLastError() != cudaSuccess);
    void *huge;
    printf("no such device: %d\n", cudaSetDevice(count) == cudaErrorInvalidDevice);
    printf("out of memory: %d\n", cudaMalloc(&huge, size_t(1) << 50) == cudaErrorMemoryAllocation);
    printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
}
