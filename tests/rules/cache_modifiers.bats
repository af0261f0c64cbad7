load ../helper

setup() {
  start_in_sandbox
  use_toolchain forky
  write copy.hip '#include <hip/hip_runtime.h>' '#include <hipcub/thread/thread_'{load,store}'.hpp>' \
    'extern "C" __global__ void copy(unsigned *p) {' \
    '  hipcub::ThreadStore<hipcub::STORE_CG>(p + 1, hipcub::ThreadLoad<hipcub::LOAD_CG>(p)); }'
  MODIFIERS=(-DHIPCUB_THREAD_{LOAD,STORE}_USE_CACHE_MODIFIERS=1)
  TO_CODE=(--cuda-device-only --no-gpu-bundle-output -c)
}

accesses() { llvm-objdump-22 -d "$1" | grep -oP 'flat_(load|store)_dword [^/]*\w'; }

@test "cache-modifiers: hipCUB gives gfx950 the accesses that it gives gfx942" {
  cures cache-modifiers 'error: invalid operand for instruction' \
    hipcc --offload-arch=gfx950 "${MODIFIERS[@]}" "${TO_CODE[@]}" copy.hip -o gfx950.co
  bare hipcc --offload-arch=gfx942 "${MODIFIERS[@]}" "${TO_CODE[@]}" copy.hip -o gfx942.co
  assert_regex "$(accesses gfx950.co)" 'flat_load_dword .* sc0 nt.*flat_store_dword .* sc0 nt'
  assert_equal "$(accesses gfx950.co)" "$(accesses gfx942.co)"
  settles hipcc --offload-arch=gfx950 -fgpu-rdc "${MODIFIERS[@]}" -c copy.hip
}

@test "cache-modifiers: the source may turn them on itself" {
  write own.hip '#define HIPCUB_THREAD_LOAD_USE_CACHE_MODIFIERS 1' '#include "copy.hip"'
  shimmed hipcc --offload-arch=gfx9-4-generic "${TO_CODE[@]}" own.hip -o own.co
  assert_regex "$(accesses own.co)" '^flat_load_dword .* sc0 nt$'
}

@test "cache-modifiers: a rocPRIM from before gfx950 is fixed too" {
  use_toolchain opt19
  edit_rocprim 's/ \|\| defined\(__gfx9_4_generic__\)//; s/ \|\| defined\(__gfx950__\)//' thread/thread_load.hpp
  write load.hip '#include <rocprim/thread/thread_load.hpp>' \
    '__global__ void load(unsigned *p) { p[1] = rocprim::thread_load<rocprim::load_cg>(p); }'
  with_clang 22 --offload-arch=gfx950 -nogpulib -w --cuda-device-only -S load.hip -o load.s
  assert_fired cache-modifiers
  assert_has load.s 'flat_load_dword .* sc0 nt'
}

@test "cache-modifiers: not where they are off, the arch is known, or hipCUB is not used" {
  fixture kernel.hip
  leaves_alone cache-modifiers hipcc --offload-arch=gfx950 -c copy.hip
  leaves_alone any hipcc --offload-arch=gfx942 "${MODIFIERS[@]}" -c copy.hip
  leaves_alone any hipcc --offload-arch=gfx950 "${MODIFIERS[@]}" -c kernel.hip
}
