// Chunks of work on several streams, with events, host functions, and each kind of memory.
#include "common.h"

constexpr int STREAMS = 3, CHUNK = 200, CHUNKS = 5;

__managed__ unsigned launches = 100;
__device__ __managed__ int extremes[2] = {1 << 30, 0};
__constant__ int factor;

__global__ void transform(int *values, int count, int addend)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i == 0)
        atomicAdd(&launches, 1);
    if (i < count)
        values[i] = values[i] * factor + addend;
}

__global__ void find_extremes(const int *values)
{
    atomicMin(&extremes[0], values[threadIdx.x]);
    atomicMax(&extremes[1], values[threadIdx.x]);
}

struct Node {
    int value;
    Node *next;
};

__global__ void follow(const Node *node, int *sum)
{
    for (*sum = 0; node; node = node->next)
        *sum = *sum * 10 + node->value;
}

struct Chunk {
    int *values;
    unsigned digest;
};

static void CUDART_CB finish(void *data)
{
    Chunk *chunk = static_cast<Chunk *>(data);
    chunk->digest = digest(chunk->values, CHUNK * sizeof(int));
}

static const char *kind_of(const void *pointer)
{
    cudaPointerAttributes attributes;
    CHECK(cudaPointerGetAttributes(&attributes, pointer));
    switch (attributes.type) {
    case cudaMemoryTypeHost:
        return "pinned";
    case cudaMemoryTypeDevice:
        return "device";
    case cudaMemoryTypeManaged:
        return "managed";
    default:
        return "plain";
    }
}

static void run_chunks(int *pinned)
{
    const int three = 3;
    cudaStream_t streams[STREAMS];
    cudaEvent_t start, stop, is_set;
    for (cudaStream_t &stream : streams)
        CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreate(&stop));
    CHECK(cudaEventCreateWithFlags(&is_set, cudaEventDisableTiming));
    CHECK(cudaEventRecord(start, streams[0]));
    CHECK(cudaMemcpyToSymbolAsync(factor, &three, sizeof three, 0, cudaMemcpyHostToDevice, streams[0]));
    CHECK(cudaEventRecord(is_set, streams[0]));
    Chunk chunks[CHUNKS];
    for (int i = 0; i < CHUNKS; i++) {
        const cudaStream_t stream = streams[i % STREAMS];
        int *scratch, count = CHUNK;
        chunks[i].values = pinned + i * CHUNK;
        CHECK(cudaStreamWaitEvent(stream, is_set));
        CHECK(cudaMallocAsync(&scratch, CHUNK * sizeof(int), stream));
        CHECK(
            cudaMemcpyAsync(scratch, chunks[i].values, CHUNK * sizeof(int), cudaMemcpyHostToDevice, stream));
        CHECK(cudaMemsetAsync(scratch, 0, i * sizeof(int), stream));
        transform<<<2, 128, 0, stream>>>(scratch, CHUNK, 1);
        void *arguments[] = {&scratch, &count, &i};
        CHECK(cudaLaunchKernel(transform, dim3(4), dim3(50), arguments, 0, stream));
        CHECK(cudaMemcpyAsync(chunks[i].values, scratch, CHUNK * sizeof(int), cudaMemcpyDefault, stream));
        CHECK(cudaFreeAsync(scratch, stream));
        CHECK(cudaLaunchHostFunc(stream, finish, &chunks[i]));
    }
    CHECK(cudaEventRecord(stop, streams[0]));
    for (cudaStream_t stream : streams) {
        CHECK(cudaStreamSynchronize(stream));
        CHECK(cudaStreamQuery(stream));
        CHECK(cudaStreamDestroy(stream));
    }
    float milliseconds = -1;
    CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
    for (const Chunk &chunk : chunks)
        printf("chunk: %d ... %d, digest %08x\n", chunk.values[0], chunk.values[CHUNK - 1], chunk.digest);
    printf("%u launches, has a time: %d\n", launches, milliseconds >= 0);
}

int main()
{
    int *pinned, *mapped;
    CHECK(cudaHostAlloc(&pinned, CHUNKS * CHUNK * sizeof(int), cudaHostAllocMapped));
    for (int i = 0; i < CHUNKS * CHUNK; i++)
        pinned[i] = noise(i) % 1000;
    run_chunks(pinned);
    CHECK(cudaHostGetDevicePointer(&mapped, pinned, 0));
    find_extremes<<<1, CHUNK, 0, cudaStreamPerThread>>>(mapped);
    CHECK(cudaStreamSynchronize(cudaStreamPerThread));
    printf("from %d to %d\n", extremes[0], extremes[1]);

    Node *nodes;
    CHECK(cudaMallocManaged(&nodes, 4 * sizeof *nodes));
    for (int i = 0; i < 4; i++)
        nodes[i] = {i + 1, i ? &nodes[i - 1] : nullptr};
    alignas(4096) static int page[1024];
    CHECK(cudaHostRegister(page, sizeof page, cudaHostRegisterMapped));
    CHECK(cudaHostGetDevicePointer(&mapped, page, 0));
    follow<<<1, 1>>>(&nodes[3], mapped);
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaHostUnregister(page));
    printf("list %d\n", page[0]);

    DeviceArray<int> on_device(1);
    printf("%s %s %s %s\n", kind_of(pinned + 1), kind_of(on_device.get()), kind_of(nodes), kind_of(&nodes));
    CHECK(cudaFree(nodes));
    CHECK(cudaFreeHost(pinned));
}
