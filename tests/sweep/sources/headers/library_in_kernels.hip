// The parts of the standard library that kernels may use, because they are constexpr or clang wraps them.
#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <limits>
#include <tuple>
#include <utility>

__global__ void library_in_kernels(float *f, int *i, std::complex<float> *z)
{
    f[0] = std::max(f[1], std::numeric_limits<float>::min()) + std::sqrt(f[2]) + std::pow(f[3], *i);
    i[0] = std::isnan(f[4]) + std::abs(i[1]) + std::min(i[2], i[3]);
#if __cplusplus >= 201703L
    std::array<int, 2> pair = {i[4], i[5]};
    i[1] = pair[*i] + std::clamp(i[6], 0, 9) + std::get<0>(std::make_tuple(i[7], 1));
    f[1] = z->real();
#endif
#if __cplusplus >= 202002L
    z[0] = z[1] * z[2];
    std::swap(i[8], i[9]);
#endif
}
