#include "particles.h"

int main()
{
    DeviceArray<float4> positions(PARTICLES, [](int i) {
        return make_float4(real_noise(3 * i), real_noise(3 * i + 1), real_noise(3 * i + 2), 1 + i % 4);
    });
    DeviceArray<float3> velocities(PARTICLES);
    for (int round = 0; round < 2; round++) {
        const float energy = simulate(positions.get(), velocities.get(), 2);
        printf("energy %a after %llu interactions, digest %08x\n", energy, interactions_so_far(),
               digest(positions));
    }
}
