// A program of three files, whose device code is compiled apart and then linked.
#pragma once

#include "../common.h"

constexpr int PARTICLES = 96;

struct Settings {
    float softening, time_step;
};

float simulate(float4 *positions, float3 *velocities, int steps);
unsigned long long interactions_so_far();

#ifdef __CUDACC__
extern __constant__ Settings settings;
extern __device__ unsigned long long interactions;

__device__ float3 acceleration_of(float4 own, const float4 *all);
__device__ float sum_of_warp(float value);
__global__ void move(float4 *positions, const float3 *velocities);
#endif
