// What the rules cuda-headers, cuda-names, one-sided-functions, half-shuffles and wavefront-macro supply.
#include "table.h"
#ifdef __HIP__
#include <hip/hip_fp16.h>
#if HAS_BFLOAT16
#include <hip/hip_bf16.h>
#endif
#define SHUFFLE(name, ...) name(__VA_ARGS__)
#define SHUFFLE_HALF SHUFFLE
#define LANES __AMDGCN_WAVEFRONT_SIZE__
#else
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <float.h>
#define SHUFFLE(name, ...) name##_sync(~0U, __VA_ARGS__)
#define SHUFFLE_HALF(name, value, ...) bits_as<TensorHalf>(SHUFFLE(name, bits_as<__half>(value), __VA_ARGS__))
#define LANES 32
#endif
#include <cstring>
#include <device_launch_parameters.h>

#if HAS_MATH_CONSTANTS
#include <math_constants.h>

// Every name that both CUDA and HIP have.
KERNEL(math_constants)
{
    const float floats[] = {CUDART_2_OVER_PI_F,    CUDART_3PIO4_F,
                            CUDART_INF_F,          CUDART_L2E_F,
                            CUDART_L2T_F,          CUDART_LG2_F,
                            CUDART_LGE_F,          CUDART_LN2_F,
                            CUDART_LNPI_F,         CUDART_LNT_F,
                            CUDART_MAX_NORMAL_F,   CUDART_MIN_DENORM_F,
                            CUDART_NAN_F,          CUDART_NEG_ZERO_F,
                            CUDART_NORM_HUGE_F,    CUDART_ONE_F,
                            CUDART_PIO2_F,         CUDART_PIO4_F,
                            CUDART_PI_F,           CUDART_REMQUO_BITS_F,
                            CUDART_REMQUO_MASK_F,  CUDART_SQRT_2_OVER_PI_F,
                            CUDART_SQRT_HALF_F,    CUDART_SQRT_HALF_HI_F,
                            CUDART_SQRT_HALF_LO_F, CUDART_SQRT_TWO_F,
                            CUDART_THIRD_F,        CUDART_TRIG_PLOSS_F,
                            CUDART_TWO_TO_126_F,   CUDART_TWO_TO_23_F,
                            CUDART_TWO_TO_24_F,    CUDART_TWO_TO_31_F,
                            CUDART_TWO_TO_32_F,    CUDART_TWO_TO_M126_F,
                            CUDART_ZERO_F};
    const double doubles[] = {
        CUDART_2_OVER_PI,    CUDART_3PIO4,        CUDART_DBL2INT_CVT, CUDART_INF,
        CUDART_L2E,          CUDART_L2E_HI,       CUDART_L2E_LO,      CUDART_L2T,
        CUDART_LG2,          CUDART_LG2_HI,       CUDART_LG2_LO,      CUDART_LG2_X_1024,
        CUDART_LG2_X_1075,   CUDART_LGE,          CUDART_LGE_HI,      CUDART_LGE_LO,
        CUDART_LN2,          CUDART_LN2_HI,       CUDART_LN2_LO,      CUDART_LN2_X_1024,
        CUDART_LN2_X_1025,   CUDART_LN2_X_1075,   CUDART_LNPI,        CUDART_LNT,
        CUDART_LNT_HI,       CUDART_LNT_LO,       CUDART_MIN_DENORM,  CUDART_NAN,
        CUDART_NEG_ZERO,     CUDART_ONE,          CUDART_PI,          CUDART_PIO2,
        CUDART_PIO2_HI,      CUDART_PIO2_LO,      CUDART_PIO4,        CUDART_PIO4_HI,
        CUDART_PIO4_LO,      CUDART_PI_HI,        CUDART_PI_LO,       CUDART_SQRT_2OPI,
        CUDART_SQRT_2PI,     CUDART_SQRT_2PI_HI,  CUDART_SQRT_2PI_LO, CUDART_SQRT_HALF,
        CUDART_SQRT_HALF_HI, CUDART_SQRT_HALF_LO, CUDART_SQRT_PIO2,   CUDART_SQRT_PIO2_HI,
        CUDART_SQRT_PIO2_LO, CUDART_SQRT_TWO,     CUDART_THIRD,       CUDART_TRIG_PLOSS,
        CUDART_TWOTHIRD,     CUDART_TWO_TO_23,    CUDART_TWO_TO_52,   CUDART_TWO_TO_53,
        CUDART_TWO_TO_54,    CUDART_TWO_TO_M1022, CUDART_TWO_TO_M54,  CUDART_ZERO};
    if (THREAD < sizeof floats / sizeof *floats)
        OUT(0) = __float_as_uint(floats[THREAD]);
    if (THREAD < sizeof doubles / sizeof *doubles) {
        OUT(1) = bits_as<unsigned long long>(doubles[THREAD]) >> 32;
        OUT(2) = bits_as<unsigned long long>(doubles[THREAD]);
    }
}
#endif

LAUNCH(float_limits, 1, 1, 1, 1, 1, 1, 0)
KERNEL(float_limits)
{
    const double limits[] = {FLT_MAX, FLT_MIN, FLT_EPSILON, DBL_MAX, DBL_MIN, DBL_EPSILON};
    memcpy(out, limits, sizeof limits);
}

#if HAS_BFLOAT16
KERNEL(bfloat16_type)
{
    OUT(0) = bits_as<unsigned short>(nv_bfloat16(static_cast<int>(IN(BYTES_A)) >> THREAD % 32));
    OUT(1) = bits_as<unsigned short>(nv_bfloat16(static_cast<unsigned short>(IN(BYTES_B))));
    OUT(2) = static_cast<int>(nv_bfloat16(__uint_as_float(IN(FINITE))));
}
#endif

// Threads contend for five words of each row, by operations whose order does not matter.
KERNEL(block_atomics)
{
    unsigned *word = out + IN(SMALL), value = IN(NOISE);
    atomicAdd_block(word, value);
    atomicSub_block(word + 128, value);
    atomicMin_block(reinterpret_cast<int *>(word + 2 * 128), static_cast<int>(value));
    atomicMax_block(word + 3 * 128, value);
    atomicAnd_block(word + 4 * 128, ~(1U << value % 32));
    atomicOr_block(word + 5 * 128, 1U << value % 32);
    atomicXor_block(word + 6 * 128, value);
    atomicInc_block(word + 7 * 128, 6U);
    atomicDec_block(word + 8 * 128, 6U);
    atomicExch_block(word + 9 * 128, IN(SMALL));
    atomicCAS_block(word + 10 * 128, 0xcdcdcdcd + IN(SMALL) % 2, 1U);
    atomicAdd_block(reinterpret_cast<float *>(word + 11 * 128), 1024.0F);
}

KERNEL(memory_functions_of_std)
{
    unsigned word = 0;
    std::memset(&word, 0x1a5, IN(SMALL));
    OUT(0) = word;
    OUT(1) = *static_cast<unsigned *>(std::memcpy(&word, &IN(BYTES_B), THREAD / 32));
}

// Like c10::Half, it converts to both a float and a half, so that HIP's shuffles are ambiguous.
// HIP 5.2 has none for a half, and would take the float.
struct TensorHalf {
    unsigned short bits;
#if HIP_VERSION_MAJOR != 5
    __device__ operator float() const
    {
        return __half2float(bits_as<__half>(bits));
    }
    __device__ operator __half() const
    {
        return bits_as<__half>(bits);
    }
#endif
};

// Each half is a signalling NaN, which a conversion would change.
KERNEL(half_shuffles)
{
    TensorHalf own = {static_cast<unsigned short>(0xfc01 + THREAD)};
    int lane = static_cast<int>(IN(SMALL));
    for (int width = 32, row = 0; width >= 8; width /= 4) {
        OUT(row++) = SHUFFLE_HALF(__shfl, own, lane * 11 % width, width).bits;
        OUT(row++) = SHUFFLE_HALF(__shfl_up, own, lane, width).bits;
        OUT(row++) = SHUFFLE_HALF(__shfl_down, own, lane, width).bits;
        OUT(row++) = SHUFFLE_HALF(__shfl_xor, own, lane * 3, width).bits;
    }
    // Without a width, it spans as many lanes as the shuffle of an int beside it.
    OUT(8) = SHUFFLE_HALF(__shfl_up, own, 3).bits == SHUFFLE(__shfl_up, static_cast<int>(own.bits), 3);
}

KERNEL(wavefront_macro)
{
    OUT(0) = SHUFFLE(__shfl, static_cast<int>(THREAD), 0) == THREAD / LANES * LANES;
}
