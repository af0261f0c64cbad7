#include "cli/diagnose/incurable.h"

#include "config/rule.h"

const struct incurable incurables[] = {
    {
        .id = "warp-size-constant",
        .symptoms = SYMPTOMS("non-constexpr function 'operator int' cannot be used in a constant expression",
                             "reference to __device__ function 'operator int' in __host__ function",
                             "variable 'warpSize' is not allowed in a constant expression"),
        .context = SYMPTOMS("warpSize", "amd_warp_functions.h"),
        .reason = "Since ROCm 7.0, warpSize is no compile-time constant and has no value on the host.",
        .why_no_rule = "It is 64 on some GPUs and 32 on others, so a fixed value would give wrong results.",
        .change = "In the source, use warpSize only at run time, size arrays for 64 lanes, and read "
                  "hipDeviceProp_t's warpSize on the host. Or build with ROCm 6.4.",
        .link = "https://github.com/ROCm/rocHPL/pull/20",
    },
    {
        .id = "hipblas-datatype",
        .symptoms =
            SYMPTOMS("unknown type name 'hipblasDatatype_t'", "undeclared identifier 'hipblasDatatype_t'",
                     "'hipblasDatatype_t' does not name a type", "'hipblasDatatype_t' was not declared",
                     "'hipblasDatatype_t' has not been declared"),
        .reason = "ROCm 7.0 removed hipblasDatatype_t from hipBLAS.",
        .why_no_rule = "The one old type became two, and only the source shows which is meant where.",
        .change = "In the source, use hipDataType (HIP_R_32F) for data, and hipblasComputeType_t "
                  "(HIPBLAS_COMPUTE_32F) for the compute type. Or build with ROCm 6.4.",
        .link = "https://github.com/ROCm/hipBLAS/issues/366",
    },
    {
        .id = "shuffle-mask-width",
        .symptoms = SYMPTOMS("The mask must be a 64-bit integer"),
        .reason =
            "The source gives __shfl_sync or its kin a 32-bit mask, as in CUDA; HIP's masks have 64 bits.",
        .why_no_rule = "Widened, 0xffffffff would leave out half the lanes of a 64-lane wave.",
        .change =
            "In the source, pass a 64-bit mask, such as __activemask(), and check that the code does not "
            "assume 32 lanes.",
    },
    {
        .id = "no-device-library",
        .symptoms = SYMPTOMS("cannot find ROCm device library for gfx"),
        .reason = "The compiler knows this arch, but the installed device libraries are older than it.",
        .why_no_rule =
            "Another arch's library, or none, would give the math functions the wrong instructions.",
        .change =
            "Install device libraries (rocm-device-libs) from a ROCm that supports the arch. If you do not "
            "need the arch, name those that you do in HIPSHIM_ARCH, with HIPSHIM_ARCH_POLICY=replace.",
    },
    {
        .id = "device-function-unlinked",
        .symptoms = SYMPTOMS("undefined symbol: __ocml_", "undefined hidden symbol: __ocml_",
                             "undefined protected symbol: __ocml_", "undefined symbol: __ockl_",
                             "undefined hidden symbol: __ockl_", "undefined protected symbol: __ockl_"),
        .reason = "A kernel was compiled without the device library (ocml.bc or ockl.bc) that it calls.",
        .why_no_rule = "Its registers are already counted; a function linked in now could use more.",
        .change = "Link the bitcode before code is generated: drop -nogpulib, or add the library to the "
                  "--hip-device-lib list or the llvm-link step. If it is there, the library is too old for "
                  "the call.",
    },
    {
        .id = "mixed-abi-versions",
        .symptoms =
            SYMPTOMS("error: incompatible ABI version", "code_object_version': IDs have conflicting values"),
        .reason = "The inputs of one device link have different code object versions.",
        .why_no_rule =
            "The versions lay out a kernel's hidden arguments differently, and a code object has one.",
        .change =
            "Rebuild all of them, static libraries too, with one compiler or one -mcode-object-version.",
    },
    {
        .id = "math-controls",
        .symptoms = SYMPTOMS("symbol: __oclc_daz_opt", "symbol: __oclc_finite_only_opt",
                             "symbol: __oclc_unsafe_math_opt", "symbol: __oclc_correctly_rounded_sqrt32"),
        .reason = "The math library was linked without the controls that say how exact it is to be.",
        .why_no_rule = "They change numerical results, so they are the build's choice.",
        .change = "Link one of each pair with ocml.bc. For IEEE results: oclc_daz_opt_off.bc, "
                  "oclc_finite_only_off.bc, oclc_unsafe_math_off.bc and oclc_correctly_rounded_sqrt_on.bc.",
    },
    {
        .id = "cmake-hipcc-compiler",
        .symptoms = SYMPTOMS("CMAKE_HIP_COMPILER is set to the hipcc wrapper"),
        .reason = "CMake's HIP language needs clang, and refuses hipcc.",
        .why_no_rule = "CMake stops at the name, before it runs the compiler.",
        .change = "Leave CMAKE_HIP_COMPILER and HIPCXX unset, remove CMakeCache.txt, and configure under "
                  "`hipshim run`, which names the right clang.",
    },
};

const size_t incurable_count = COUNT_OF(incurables);
