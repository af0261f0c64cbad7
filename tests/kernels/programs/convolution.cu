// An image filter with its weights in constant memory, pitched rows, vector types and a tile in shared
// memory.
#include "common.h"

constexpr int RADIUS = 2, TILE_WIDTH = 16, TILE_HEIGHT = 6, WIDTH = 45, HEIGHT = 20;

struct Tone {
    float gain;
    short offset;
    bool inverts;
};

__constant__ float weights[2 * RADIUS + 1][2 * RADIUS + 1];
__constant__ float3 luminance = {0.299f, 0.587f, 0.114f};
static __constant__ Tone tone;
__device__ int clipped;

template <class Pixel> __device__ Pixel &pixel_at(Pixel *image, size_t pitch, int x, int y)
{
    return reinterpret_cast<Pixel *>(reinterpret_cast<size_t>(image) + y * pitch)[x];
}

__global__ void filter(const uchar4 *__restrict__ image, size_t pitch, unsigned char *result,
                       size_t result_pitch)
{
    __shared__ float tile[TILE_HEIGHT + 2 * RADIUS][TILE_WIDTH + 2 * RADIUS + 1];
    const int2 corner = make_int2(blockIdx.x * TILE_WIDTH, blockIdx.y * TILE_HEIGHT);
    for (int y = threadIdx.y; y < TILE_HEIGHT + 2 * RADIUS; y += blockDim.y) {
        for (int x = threadIdx.x; x < TILE_WIDTH + 2 * RADIUS; x += blockDim.x) {
            const uchar4 pixel = __ldg(&pixel_at(image, pitch, min(max(corner.x + x - RADIUS, 0), WIDTH - 1),
                                                 min(max(corner.y + y - RADIUS, 0), HEIGHT - 1)));
            tile[y][x] = pixel.x * luminance.x + pixel.y * luminance.y + pixel.z * luminance.z;
        }
    }
    __syncthreads();
    const int x = corner.x + threadIdx.x, y = corner.y + threadIdx.y;
    if (x >= WIDTH || y >= HEIGHT)
        return;
    float sum = 0;
    for (int row = 0; row <= 2 * RADIUS; row++)
        for (int column = 0; column <= 2 * RADIUS; column++)
            sum = fmaf(tile[threadIdx.y + row][threadIdx.x + column], weights[row][column], sum);
    const float level = (sum * tone.gain + tone.offset) / 255;
    if (level != __saturatef(level))
        atomicAdd(&clipped, 1);
    result[y * result_pitch + x] = __float2int_rn(255 * __saturatef(tone.inverts ? 1 - level : level));
}

int main()
{
    static uchar4 picture[HEIGHT][WIDTH];
    static unsigned char filtered[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            picture[y][x] = make_uchar4(noise(x * HEIGHT + y), 5 * x, 12 * y, 255);
    uchar4 *image;
    unsigned char *result;
    size_t pitch, result_pitch, size;
    CHECK(cudaMallocPitch(&image, &pitch, sizeof picture[0], HEIGHT));
    CHECK(cudaMallocPitch(&result, &result_pitch, WIDTH, HEIGHT));
    CHECK(cudaMemcpy2D(image, pitch, picture, sizeof picture[0], sizeof picture[0], HEIGHT,
                       cudaMemcpyHostToDevice));
    CHECK(cudaGetSymbolSize(&size, weights));
    printf("%zu bytes of weights\n", size);

    for (const Tone setting : {Tone{1, 0, false}, Tone{2.5f, -150, true}}) {
        for (int row = 0; row <= 2 * RADIUS; row++) {
            float values[2 * RADIUS + 1];
            for (int column = 0; column <= 2 * RADIUS; column++)
                values[column] = (1 + real_noise(row * 8 + column)) / 25;
            CHECK(cudaMemcpyToSymbol(weights, values, sizeof values, row * sizeof values));
        }
        CHECK(cudaMemcpyToSymbol(tone, &setting, sizeof setting));
        void *counter;
        CHECK(cudaGetSymbolAddress(&counter, clipped));
        CHECK(cudaMemset(counter, 0, sizeof(int)));
        const dim3 grid((WIDTH + TILE_WIDTH - 1) / TILE_WIDTH, (HEIGHT + TILE_HEIGHT - 1) / TILE_HEIGHT);
        filter<<<grid, dim3(TILE_WIDTH, TILE_HEIGHT)>>>(image, pitch, result, result_pitch);
        int count;
        CHECK(cudaMemcpyFromSymbol(&count, clipped, sizeof count));
        CHECK(cudaMemcpy2D(filtered, WIDTH, result, result_pitch, WIDTH, HEIGHT, cudaMemcpyDeviceToHost));
        printf("corners %d %d, %d clipped, digest %08x\n", filtered[0][0], filtered[HEIGHT - 1][WIDTH - 1],
               count, digest(filtered, sizeof filtered));
    }
    CHECK(cudaFree(image));
    CHECK(cudaFree(result));
}
