# Every rule's fault, tried on hipcc 7.2 with clang 22 and 23, and on hipshim's own hipcc with clang 24.
# These packages move, so a row does not say where the fault still exists. `row` finds that out.
load ../helper

setup() {
  start_in_sandbox
  fixture tiny.hip
  RULE=${BATS_TEST_DESCRIPTION%%:*} TEST_TOOLCHAINS=(sid therock therock24)
}

A=--offload-arch=gfx90a
TINY=(-nogpuinc -c tiny.hip -o out)
DEVICE_ASSEMBLY=(--cuda-device-only -S t.hip -o out)

# row CHECK COMMAND...: in each toolchain, COMMAND writes ./out under the shim, and the shell code CHECK then holds.
# If that is not so without the shim, the test's rule must have fired. If it is, the product must be the same,
# unless the rule is opt-in.
# A function `prepare` runs first in each toolchain.
row() {
  local toolchain works
  for toolchain in "${TEST_TOOLCHAINS[@]}"; do
    echo "in the $toolchain toolchain"
    use_toolchain "$toolchain"
    export XDG_CACHE_HOME=$BATS_FILE_TMPDIR/$toolchain
    ! declare -F prepare >/dev/null || prepare
    rm -f out plain-out "$HIPSHIM_LOG"
    works=
    if HIPSHIM_MODE=off launched "${@:2}" >output 2>&1 && (eval "$1") >/dev/null 2>&1; then works=yes; fi
    [[ ! -e out ]] || mv out plain-out
    launched "${@:2}" >output 2>&1 || fail "$(cat output)"
    eval "$1"
    if [[ $works ]]; then
      [[ ${HIPSHIM_ENABLE:-} ]] || cmp out plain-out
    else
      # With clang 23 and later, HIP's own fp16 header may be all that is wrong.
      grep -qx fp16-declarations <(fired_rules) || assert_fired "$RULE"
    fi
  done
}

archs() { assert_archs out "$@"; }
has() { assert_has out "$1"; }

# in_copy COMMAND: for `prepare`. It changes a private copy of the toolchain's /opt/rocm.
in_copy() { use_private_copy && (cd "$OPT/rocm" && eval "$1"); }

rdc_inputs() {
  cp "$TOP"/tests/fixtures/rdc/* .
  HIPSHIM_MODE=off launched hipcc -nogpuinc -fgpu-rdc "$A" -c caller.hip callee.hip
  bare c++ -c host.cpp
}

# reader_of 'TYPE NAME': k.o, a kernel that reads a constant which nothing defines. bin/ld.lld is its linker.
reader_of() {
  local version=${LLVM[$TEST_TOOLCHAIN]}
  write k.cl "extern constant $1;" "kernel void k(global int *p) { *p = ${1#* }; }"
  bare "clang-$version" --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -O1 -Xclang -mcode-object-version=none -c k.cl
  mkdir -p bin && ln -sfn "/usr/bin/ld.lld-$version" bin/ld.lld
}
declare -gA LLVM=([sid]=22 [therock]=23 [therock24]=24)

@test "amdgpu-target" { HIPCC_COMPILE_FLAGS_APPEND=--amdgpu-target=gfx90a row 'archs gfx90a' hipcc "${TINY[@]}"; }
@test "arch-clash" { row 'archs gfx90a' hipcc "$A" "$A:xnack+" "${TINY[@]}"; }
@test "arch-features" { row 'archs gfx1100' hipcc --offload-arch=gfx1100:xnack- "${TINY[@]}"; }
@test "arch-fill" { HIPSHIM_ARCH=gfx942 row 'archs gfx942' hipcc --offload-arch=native "${TINY[@]}"; }
@test "arch-list" { row 'archs gfx90a gfx942' hipcc '--offload-arch=GFX90A gfx942' "${TINY[@]}"; }
@test "arch-policy" { HIPSHIM_ARCH=gfx942 HIPSHIM_ARCH_POLICY=add row 'archs gfx90a gfx942' hipcc "$A" "${TINY[@]}"; }
@test "arch-retired" { row 'archs gfx942' hipcc --offload-arch=gfx940 "${TINY[@]}"; }
@test "arch-too-new" { HIPSHIM_ENABLE=$RULE row 'archs gfx90a' hipcc "$A,gfx1999" "${TINY[@]}"; }
@test "gcc-only-flags" { row 'archs gfx90a' hipcc "$A" -fno-gnu-unique "${TINY[@]}"; }
@test "hipcc-long-command" { row 'archs gfx90a' hipcc "$A" -DA_MACRO_WITH_A_LONG_NAME_{1..5000}=1 "${TINY[@]}"; }
@test "host-hardening" { row 'archs gfx90a' hipcc "$A" -fcf-protection -fzero-call-used-regs=all "${TINY[@]}"; }
@test "missing-bundler" { row 'archs gfx90a' hipcc "$A" -no-canonical-prefixes "${TINY[@]}"; }
@test "nvcc-flags" { row 'archs gfx90a' hipcc "$A" --expt-relaxed-constexpr -lineinfo "${TINY[@]}"; }
@test "nvcc-host-options" { row 'archs gfx90a' hipcc "$A" -Xcompiler=-fPIC,-Wall "${TINY[@]}"; }
@test "offload-compress" { HIPSHIM_ENABLE=$RULE row 'has CCOB' hipcc "$A" "${TINY[@]}"; }

@test "pic" {
  write t.hip "$(cat tiny.hip)" 'int shared; int get() { return shared; }'
  HIPSHIM_ENABLE=$RULE row 'c++ -shared out -o out.so' hipcc "$A" -nogpuinc -c t.hip -o out
}

@test "arch-missing" {
  for toolchain in "${TEST_TOOLCHAINS[@]}"; do
    use_toolchain "$toolchain"
    run -0 launched hipcc "${TINY[@]}"
    assert_output --partial 'no GPU arch was given or found'
  done
}

@test "hsa-override" {
  HSA_OVERRIDE_GFX_VERSION=10.3.0 row 'archs gfx1030 gfx1031' hipcc --offload-arch=gfx1031 "${TINY[@]}"
}

@test "nvcc-options-file" {
  write flags "$A"
  row 'archs gfx90a' hipcc --options-file flags "${TINY[@]}"
}

@test "hipcc-response-file" {
  cp tiny.hip tiny.cpp && write flags "$A -nogpuinc -c tiny.cpp -o out"
  row 'archs gfx90a' hipcc @flags
}

@test "hipcc-lost-archs" {
  write plain.c 'int main(void) { return 0; }'
  row 'archs gfx90a' hipcc "$A" -nogpuinc -x hip tiny.hip -x c plain.c -o out
}

@test "hipcc-sticky-language" {
  fixture main.cpp && cc -c main.cpp
  row 'archs gfx90a' hipcc "$A" -nogpuinc tiny.hip main.o -o out
}

@test "hipcc-shell" {
  write forced.cuh ''
  row 'archs gfx90a' hipcc "$A" -include forced.cuh "${TINY[@]}"
}

@test "dangling-path" { HIP_DEVICE_LIB_PATH=/opt/rocm-5.7.0/amdgcn/bitcode row 'archs gfx90a' hipcc "$A" "${TINY[@]}"; }

@test "hipcc-missing-clang" {
  TEST_TOOLCHAINS=(therock)
  prepare() { in_copy 'rm lib/llvm-22'; }
  HIP_PLATFORM=amd row 'archs gfx90a' hipcc "$A" "${TINY[@]}"
}

@test "hipcc-platform" {
  TEST_TOOLCHAINS=(sid therock)
  HIP_PLATFORM=hcc row 'archs gfx90a' hipcc "$A" "${TINY[@]}"
}

@test "moved-device-libs" {
  TEST_TOOLCHAINS=(therock24)
  prepare() { in_copy 'rm amdgcn && mv lib/llvm/amdgcn lib'; }
  row 'archs gfx90a' hipcc "$A" "${TINY[@]}"
  TEST_TOOLCHAINS=(sid) && unset -f prepare
  row 'archs gfx90a' clang++-23 "$A" "${TINY[@]}"
}

@test "code-object-version" {
  TEST_TOOLCHAINS=(therock therock24)
  prepare() { in_copy 'rm amdgcn/bitcode/oclc_abi_version_600.bc'; }
  row 'archs gfx90a' hipcc "$A" "${TINY[@]}"
}

@test "missing-hip-runtime" {
  TEST_TOOLCHAINS=(therock)
  prepare() { in_copy 'rm lib/llvm/bin/*.cfg share/hip/version'; }
  write t.hip '#include <hip/hip_version.h>' 'int major = HIP_VERSION_MAJOR;'
  row 'has major' amdclang++ "$A" --cuda-host-only -E t.hip -o out
}

@test "shadowed-hip-headers" {
  TEST_TOOLCHAINS=(therock therock24)
  write t.hip '#include <hip/hip_version.h>'
  KEEP_DISTRO_HEADERS=1 row 'has /opt/rocm.*/include/hip/hip_version.h' hipcc "$A" -I/opt/rocm/include -M t.hip -o out
}

@test "gcc-without-libstdcxx" {
  prepare() {
    rm -rf gcc && mkdir -p gcc/99 && cp -a "$TOOLCHAINS"/sid/usr/lib/gcc/x86_64-linux-gnu/. gcc
    cp -a gcc/[1-8]*/crt*.o gcc/99 && mount_over /usr/lib/gcc/x86_64-linux-gnu gcc
  }
  row 'has cstdlib' hipcc "$A" -M tiny.hip -o out
}

@test "isystem-usr-include" { row 'has cstdlib' hipcc "$A" -isystem /usr/include -M tiny.hip -o out; }

@test "old-include-layout" {
  write rocm/hipblas/hipblas.h 'int from_hipblas;' && write t.hip '#include <hipblas.h>'
  row 'has from_hipblas' hipcc "$A" -Irocm -nogpuinc -c t.hip -o out
}

@test "platform-macro" {
  write t.cpp '#include <hip/hip_runtime_api.h>' 'hipError_t error;'
  row 'has error' c++ -I/opt/rocm/include -D__HIP_PLATFORM_HCC__ -c t.cpp -o out
}

@test "std-too-old" {
  TEST_TOOLCHAINS=(sid)
  write t.hip '#include <rocprim/type_traits.hpp>'
  row 'has gfx90a' hipcc "$A" "${DEVICE_ASSEMBLY[@]}"
}

@test "wavefront-macro" {
  write t.hip '__attribute__((device)) int lanes = __AMDGCN_WAVEFRONT_SIZE;'
  row 'has "\.long\s+32"' hipcc --offload-arch=gfx1100 -nogpuinc "${DEVICE_ASSEMBLY[@]}"
}

@test "glibcxx-assertions" {
  write t.hip '#include <array>' \
    'extern "C" __attribute__((global)) void pick(int *p) { std::array<int, 2> a{{1, 2}}; *p = a[*p & 1]; }'
  row 'has pick.kd' hipcc "$A" -D_GLIBCXX_ASSERTIONS --cuda-device-only -c t.hip -o out
}

@test "half-conversions" {
  TEST_TOOLCHAINS=(sid therock24)
  write t.hip '#include <hip/hip_fp16.h>' '__global__ void put(__half *h, float f) { *h = static_cast<__half>(f); }'
  row 'has v_cvt_f16_f32' hipcc "$A" -D__HIP_NO_HALF_CONVERSIONS__ -U__CUDA_NO_HALF_CONVERSIONS__ "${DEVICE_ASSEMBLY[@]}"
}

@test "warp-sync-builtins" {
  TEST_TOOLCHAINS=(therock24)
  write t.hip '#include <hip/hip_runtime.h>' '__global__ void share(int *p) { *p = __shfl_sync(~0ULL, p[threadIdx.x], 1); }'
  HIPSHIM_ENABLE=$RULE row 'has "ds_bpermute|v_read(first)?lane"' hipcc "$A" "${DEVICE_ASSEMBLY[@]}"
}

@test "rocprim-atomics" {
  TEST_TOOLCHAINS=(sid therock24)
  cp "$TOP/tests/fixtures/wide_access.hip" t.hip
  row 'has "_load_dwordx4 .* sc1"' hipcc --offload-arch=gfx950 -isystem /opt/rocm/include/hipccl "${DEVICE_ASSEMBLY[@]}"
}

@test "cache-modifiers" {
  TEST_TOOLCHAINS=(sid)
  write t.hip '#include <hip/hip_runtime.h>' '#include <hipcub/thread/thread_load.hpp>' \
    '__global__ void copy(unsigned *p) { p[1] = hipcub::ThreadLoad<hipcub::LOAD_CG>(p); }'
  row 'has "load_dword .* sc0 nt"' hipcc --offload-arch=gfx950 -DHIPCUB_THREAD_LOAD_USE_CACHE_MODIFIERS=1 \
    "${DEVICE_ASSEMBLY[@]}"
}

@test "generic-16-byte-atomics" {
  fixture atomic_operations.hip
  HIPSHIM_ENABLE=$RULE row 'has s_sleep' hipcc "$A" -nogpuinc -nogpulib -DWORD=__int128 --cuda-device-only -S \
    atomic_operations.hip -o out
}

@test "abi-library" {
  write t.hip 'extern "C" __attribute__((device)) unsigned long __ockl_get_local_size(unsigned);' \
    'extern "C" __attribute__((global)) void size(int *p) { *p = __ockl_get_local_size(0); }'
  row 'has size.kd' hipcc "$A" -nogpuinc --cuda-device-only -c t.hip -o out \
    --hip-device-lib-path=/usr/lib/llvm-22/lib/clang/22/amdgcn/bitcode \
    --hip-device-lib={ockl,oclc_{isa_version_90a,wavefrontsize64_on}}.bc
}

@test "abi-version" {
  prepare() { reader_of 'int __oclc_ABI_version'; }
  # shellcheck disable=SC2016 # row evaluates it
  row 'assert_constant out __oclc_ABI_version "$(code_object_version k.o)00"' bin/ld.lld --no-undefined -shared k.o -o out
}

@test "oclc-constants" {
  prepare() { reader_of 'int __oclc_ISA_version'; }
  row 'assert_constant out __oclc_ISA_version 9010' bin/ld.lld --no-undefined -shared k.o -o out
}

@test "compiler-rt" {
  write narrow.cpp 'volatile float wide = 1.5f; int main() { volatile __bf16 n = wide; return n != 1.5f; }'
  prepare() { bare "clang++-${LLVM[$TEST_TOOLCHAIN]}" -c narrow.cpp; }
  HIPSHIM_ENABLE=$RULE row 'bare ./out' g++ narrow.o -o out
}

@test "rdc-link" {
  prepare() { rdc_inputs; }
  row 'archs gfx90a && has step.kd' hipcc caller.o callee.o host.o -o out
}

@test "rdc-archives" {
  prepare() { rdc_inputs && rm -f libk.a && ar rcs libk.a caller.o callee.o; }
  row 'archs gfx90a && has step.kd' hipcc -fgpu-rdc "$A" host.o -Wl,libk.a -o out
}

@test "rdc-lto" {
  cp "$TOP"/tests/fixtures/rdc/* .
  prepare() { HIPSHIM_MODE=off launched hipcc -nogpuinc -fgpu-rdc -flto -fPIC "$A" -c caller.hip callee.hip; }
  row 'archs gfx90a && has step.kd' hipcc -fgpu-rdc -flto -fuse-ld=lld "$A" -shared caller.o callee.o -o out
}

@test "rdc-host-link, rdc-arch-mismatch" {
  for toolchain in "${TEST_TOOLCHAINS[@]}"; do
    use_toolchain "$toolchain" && rdc_inputs
    run launched c++ caller.o callee.o host.o -lamdhip64 -o out
    assert_output --regexp 'hipshim: warning: .*caller.o'
    run launched hipcc -fgpu-rdc --offload-arch=gfx942 caller.o callee.o host.o -o out
    assert_output --partial 'the link is for gfx942, but caller.o has device code only for gfx90a'
  done
}

@test "hip-runtime-unlinked" {
  write main.c 'int hipInit(unsigned);' 'int main(int argc, char **argv) { return argc > 9 && hipInit(0); }'
  cc -c main.c
  row 'has libamdhip64' hipcc -Wl,--as-needed -lamdhip64 main.o -o out
}

@test "lib32-search-path" {
  fixture main.cpp && c++ -c main.cpp
  mkdir lib && echo 'int old_math;' | clang-19 -m32 -shared -nostdlib -fuse-ld=lld -x c - -o lib/libm.so
  row 'bare ./out' hipcc main.o -Llib -fuse-ld=lld -o out
}

@test "version-script" {
  write symbols.map 'V1 { global: left_out; local: *; };'
  row 'archs gfx90a' hipcc "$A" -nogpuinc -fPIC -shared -fuse-ld=lld -Wl,--version-script=symbols.map tiny.hip -o out
}

@test "generic-arch-version" {
  write t.hip 'extern "C" __attribute__((global)) void nothing() {}'
  row 'has nothing.kd' hipcc --offload-arch=gfx11-generic -mcode-object-version=5 -nogpuinc --cuda-device-only \
    -c t.hip -o out
}

@test "gcc-given-hip" { HIPSHIM_ENABLE=$RULE row 'archs gfx90a' g++ -x hip "$A" "${TINY[@]}"; }

@test "nvcc-lists" {
  write t.hip 'static_assert(A == 1 && B == 2, "");' '__attribute__((device)) int sum = A + B;'
  row 'archs gfx90a' hipcc "$A" --expt-relaxed-constexpr -DA=1,B=2 -nogpuinc -c t.hip -o out
}

@test "nvcc-last-value" {
  write t.hip '__attribute__((device)) float twice(float x) { return 2 * x; }'
  RULE=nvcc-flags row 'has denormal.*preserve.?sign' hipcc "$A" -nogpuinc -fgpu-rdc -ftz=false -Xptxas -ftz=true \
    -emit-llvm "${DEVICE_ASSEMBLY[@]}"
}

@test "math-errno" {
  TEST_TOOLCHAINS=(therock24)
  write t.hip 'extern "C" __attribute__((global)) void grow(float *p) { *p = expf(*p); }'
  row 'has grow.kd' hipcc "$A" -fmath-errno --cuda-device-only -c t.hip -o out
}

@test "std-pinned-too-old" {
  TEST_TOOLCHAINS=(sid)
  write t.hip '#include <rocprim/config.hpp>'
  row 'has gfx90a' hipcc "$A" -std=gnu++11 "${DEVICE_ASSEMBLY[@]}"
}

@test "cu-as-hip" {
  cp tiny.hip t.cu
  row 'archs gfx90a' clang++-24 "$A" -nogpuinc -nogpulib -c t.cu -o out
}

@test "launcher-language" {
  TEST_TOOLCHAINS=(sid therock)
  # shellcheck disable=SC2016 # like sccache, the script names the language of a .cpp file.
  write sccache '#!/bin/sh' 'compiler=$1 && shift' 'exec "$compiler" -x c++ "$@"' && chmod +x sccache
  cp tiny.hip t.cpp
  for toolchain in "${TEST_TOOLCHAINS[@]}"; do
    use_toolchain "$toolchain"
    HIPSHIM_LAUNCHER=$PWD/sccache launched hipcc "$A" -nogpuinc -c t.cpp -o out
    assert_fired "$RULE"
    archs gfx90a
  done
}

@test "lld-cannot-start" {
  TEST_TOOLCHAINS=(sid)
  mkdir -p old/{bin,lib} && ln -s lld old/bin/ld.lld
  cp /usr/lib/llvm-19/bin/lld old/bin && cp /usr/lib/x86_64-linux-gnu/libLLVM.so.19.1 old/lib
  row 'archs gfx90a' clang++-22 "$A" -nogpulib --cuda-device-only "-B$PWD/old/bin" "${TINY[@]}"
}

@test "bf16-not-inline" {
  TEST_TOOLCHAINS=(therock24)
  write t.hip '#include <hip/hip_bf16.h>'
  # shellcheck disable=SC2016 # row evaluates it
  row 'refute_regex "$(nm out)" " T "' hipcc "$A" -fPIC --cuda-host-only -c t.hip -o out
}

@test "platform-hcc-macro" {
  write t.hip '#ifdef __HIP_PLATFORM_HCC__' 'int on_amd;' '#else' '#error no CUDA here' '#endif'
  HIPSHIM_ENABLE=$RULE row 'has on_amd' hipcc "$A" -nogpuinc -c t.hip -o out
}

@test "rocprim-dpp" {
  TEST_TOOLCHAINS=(sid)
  write t.hip '#include <hip/hip_runtime.h>' '#include <rocprim/warp/warp_reduce.hpp>' \
    '__global__ void sum(int *p) {' '  using reduce = rocprim::warp_reduce<int, 32>;' \
    '  __shared__ reduce::storage_type storage;' '  reduce().reduce(p[threadIdx.x], p[threadIdx.x], storage);' '}'
  row 'has "ds_bpermute|_dpp"' hipcc --offload-arch=gfx1032 "${DEVICE_ASSEMBLY[@]}"
}

HOST=(-D__HIP_PLATFORM_AMD__ -I/opt/rocm/include -c t.cpp -o out)

@test "noinline-macro" {
  TEST_TOOLCHAINS=(sid)
  write t.cpp '#include <hip/hip_runtime_api.h>' '#include <chrono>' 'int answer() { return 42; }'
  row 'has answer' clang++-24 -std=c++20 "${HOST[@]}"
}

@test "hip-nodiscard" {
  write t.cpp '#include <hip/hip_runtime_api.h>' 'void release(void *p) { hipFree(p); }'
  row 'has hipFree' clang++-24 -Werror "${HOST[@]}"
}

@test "renamed-memory-type" {
  write t.cpp '#include <hip/hip_runtime_api.h>' 'int kind_of(hipPointerAttribute_t *a) { return a->memoryType; }'
  HIPSHIM_ENABLE=$RULE row 'has kind_of' c++ "${HOST[@]}"
}

@test "dropped-includes" {
  TEST_TOOLCHAINS=(sid therock24)
  write t.hip '#include <hip/hip_runtime.h>' 'void shift(char *a) { memcpy(a, a + 9, 4); }'
  row 'has shift' hipcc "$A" --cuda-host-only -c t.hip -o out
}

@test "missing-cstdint" {
  write t.hip '__host__ __device__ void take(std::int64_t) {}'
  row 'has _Z4takel' hipcc "$A" --cuda-host-only -c t.hip -o out
}

@test "constant-min-max" {
  write t.hip '// made by hipify' 'constexpr int lanes = ::min(64, 32);' 'static_assert(lanes == 32, "");' 'void after() {}'
  row 'has _Z5afterv' hipcc "$A" --cuda-host-only -c t.hip -o out
}

@test "narrowing" {
  write t.cu 'int first(long n) { int sizes[] = {n}; return sizes[0]; }'
  row 'has first' hipcc "$A" -nogpuinc -c t.cu -o out
}

@test "hipcc-unused-link-flag" {
  row 'has answer' hipcc "$A" -Werror -nogpuinc --cuda-device-only -S tiny.hip -o out
}

@test "host-rocm-paths" {
  TEST_TOOLCHAINS=(therock therock24)
  write t.cpp '#include <hip/hip_runtime_api.h>' 'hipError_t wait() { return hipDeviceSynchronize(); }'
  row 'has hipDeviceSynchronize' g++ -D__HIP_PLATFORM_AMD__ -c t.cpp -o out
}

@test "one-sided-functions" {
  TEST_TOOLCHAINS=(therock24)
  write t.hip '#include <cstring>' '#include <hip/hip_runtime.h>' '__global__ void shift(char *a) { std::memcpy(a, a + 9, 4); }'
  row 'has _store_dword' hipcc "$A" "${DEVICE_ASSEMBLY[@]}"
}

@test "hipblas-old-datatype" {
  TEST_TOOLCHAINS=(rocm72)
  write t.cpp '#include <hipblas/hipblas.h>' 'hipblasDatatype_t narrowest() { return HIPBLAS_R_8I; }'
  row 'has narrowest' c++ "${HOST[@]}"
}

@test "default-pie" {
  write t.cpp '#include <cstdio>' 'int main() { return puts("linked") < 0; }'
  c++ -fno-pie -c t.cpp
  row 'bare ./out' hipcc "$A" t.o -o out
}

@test "stable-cuid" {
  write t.hip '#include "device_launch_parameters.h"' '__global__ void nothing() {}'
  cp -a "$TEST_PREFIX" moved
  use_toolchain therock24
  launched hipcc "$A" --cuda-host-only -c t.hip -o out
  assert_fired "$RULE"
  mv out first.o
  bare moved/bin/hipshim exec hipcc "$A" --cuda-host-only -c t.hip -o out
  cmp first.o out
}

# One source has all these faults, since HIP's headers take seconds for each try.
@test "cuda-headers, cuda-names, cuda-intrinsics, cub-namespace, kernel-pointer, spaced-launch, missing-assert" {
  TEST_TOOLCHAINS=(therock24) RULE=cuda-headers
  write t.hip '#include <hip/hip_runtime.h>' '#include "device_launch_parameters.h"' '#include <hipcub/util_type.hpp>' \
    'extern "C" __global__ void guard(float *p) { if (*p == FLT_MAX) __trap(); }' \
    'void go(float *p) { assert(p); cub::DoubleBuffer<float> keys(p, p); guard << <1, 1>> > (keys.Current()); }' \
    'void widen() { (void)hipFuncSetAttribute(guard, hipFuncAttributeMaxDynamicSharedMemorySize, 4096); }'
  row 'has s_trap' hipcc "$A" "${DEVICE_ASSEMBLY[@]}"
  for id in cuda-headers cuda-intrinsics cub-namespace spaced-launch hipccl-headers; do assert_fired $id; done
}

@test "cuda-headers: its stand-in for CUB leads to hipccl and to HIP's fp16 header" {
  TEST_TOOLCHAINS=(therock24)
  write t.hip '#include <cub/util_type.cuh>' '__global__ void swap(cub::DoubleBuffer<int> *keys) { keys->selector ^= 1; }'
  row 'has swap' hipcc "$A" "${DEVICE_ASSEMBLY[@]}"
}

# use_hiprtc_7: the sid toolchain's hipRTC, for the functions of tests/lib/rtc.bash.
# shellcheck disable=SC2034 # they read HIPRTC
use_hiprtc_7() { use_hiprtc 5.2 && use_toolchain sid && HIPRTC=libhiprtc.so.7; }

@test "rtc-names, rtc-arch, rtc-nvrtc-options, rtc-nvrtc-codegen, rtc-nvrtc-source, rtc-headers, rtc-stdint" {
  use_hiprtc_7
  write t.hip '#include <stddef.h>' '#include <stdint.h>' \
    'template <class T> __global__ void fill(T *p) { *p = sizeof(size_t) + sizeof(uint8_t); }'
  steps=(t.hip 'name=fill<int>' 'name=&fill<int>' 'name=fill<uint32_t>' --use_fast_math --device-as-default-execution-space
    --generate-line-info compile save=out)
  run ! drive_bare "${steps[@]}"
  HIPSHIM_ARCH=gfx942 run -0 drive "${steps[@]}"
  assert_output --regexp '_Z4fillIiEvPT_.*_Z4fillIiEvPT_.*_Z4fillIjEvPT_'
  assert_has out 'amdhsa--gfx942'
}

@test "rtc-recompile, rtc-arch-check" {
  use_hiprtc_7
  run -0 drive names.hip 'name=fill<int>' --offload-arch=gfx90a compile --offload-arch=gfx942 compile save=out
  assert_has out 'amdhsa--gfx942'
  run -1 drive names.hip --offload-arch=gfx1999 compile
  assert_output --partial "gfx1999"
}

@test "rtc-device-library" {
  use_hiprtc_7
  write t.hip 'extern "C" __device__ size_t __ockl_get_local_id(unsigned);' \
    'extern "C" __global__ void mark(int *p) { p[__ockl_get_local_id(0)] = 1; }'
  run -0 drive t.hip --offload-arch=gfx1030 -nocudalib compile save=out
  has mark.kd
  refute_regex "$(llvm-nm-22 --dynamic --undefined-only out)" ockl
}

@test "rtc-narrowing" {
  use_hiprtc_7
  write t.hip 'extern "C" __global__ void mark(int *p, long n) { *p = int{n}; }'
  run -0 drive t.hip --offload-arch=gfx1030 compile save=out
  has mark.kd
}

@test "the catalogue: each rule has a row here or a test in this folder" {
  local missing=()
  for id in $(hipshim rules --json | jq -r '.[].id'); do
    grep -qE "^@test \"([a-z0-9-]+(,| and) )*${id}([\",:]| and )" "$BATS_TEST_DIRNAME"/*.bats || missing+=("$id")
  done
  assert_equal "${missing[*]}" ''
}
