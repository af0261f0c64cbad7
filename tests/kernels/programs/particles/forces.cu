#include "particles.h"

__constant__ Settings settings;
__device__ unsigned long long interactions;

__device__ float3 acceleration_of(float4 own, const float4 *all)
{
    extern __shared__ float4 tile[];
    float3 sum = {0, 0, 0};
    for (int first = 0; first < PARTICLES; first += blockDim.x) {
        tile[threadIdx.x] = all[first + threadIdx.x];
        __syncthreads();
        for (int i = 0; i < blockDim.x; i++) {
            const float3 apart = make_float3(tile[i].x - own.x, tile[i].y - own.y, tile[i].z - own.z);
            const float square =
                apart.x * apart.x + apart.y * apart.y + apart.z * apart.z + settings.softening;
            const float pull = tile[i].w / (square * sqrtf(square));
            sum = make_float3(sum.x + apart.x * pull, sum.y + apart.y * pull, sum.z + apart.z * pull);
        }
        __syncthreads();
    }
    atomicAdd(&interactions, PARTICLES);
    return sum;
}

__device__ float sum_of_warp(float value)
{
    for (int bit = 1; bit < warpSize; bit *= 2)
        value += __shfl_xor_sync(FULL_MASK, value, bit);
    return value;
}

__global__ void move(float4 *positions, const float3 *velocities)
{
    const int i = threadIdx.x;
    positions[i].x += velocities[i].x * settings.time_step;
    positions[i].y += velocities[i].y * settings.time_step;
    positions[i].z += velocities[i].z * settings.time_step;
}
