#include "particles.h"

static __device__ float energies[PARTICLES / 32];

static __global__ void accelerate(const float4 *positions, float3 *velocities)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const float3 acceleration = acceleration_of(positions[i], positions);
    velocities[i].x += acceleration.x * settings.time_step;
    velocities[i].y += acceleration.y * settings.time_step;
    velocities[i].z += acceleration.z * settings.time_step;
}

static __global__ void measure(const float4 *positions, const float3 *velocities)
{
    const float3 v = velocities[threadIdx.x];
    const float energy = sum_of_warp(positions[threadIdx.x].w * (v.x * v.x + v.y * v.y + v.z * v.z) / 2);
    if (threadIdx.x % warpSize == 0)
        energies[threadIdx.x / warpSize] = energy;
}

float simulate(float4 *positions, float3 *velocities, int steps)
{
    const Settings chosen = {0.01f, 0.002f};
    CHECK(cudaMemcpyToSymbol(settings, &chosen, sizeof chosen));
    while (steps--) {
        accelerate<<<2, PARTICLES / 2, PARTICLES / 2 * sizeof(float4)>>>(positions, velocities);
        move<<<1, PARTICLES>>>(positions, velocities);
    }
    measure<<<1, PARTICLES>>>(positions, velocities);
    float parts[PARTICLES / 32];
    CHECK(cudaMemcpyFromSymbol(parts, energies, sizeof parts));
    return parts[0] + parts[1] + parts[2];
}

unsigned long long interactions_so_far()
{
    unsigned long long count;
    CHECK(cudaMemcpyFromSymbol(&count, interactions, sizeof count));
    return count;
}
