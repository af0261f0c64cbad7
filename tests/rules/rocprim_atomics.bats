load ../helper

GATE='128-bit atomics not implemented'

setup() {
  start_in_sandbox
  use_toolchain forky
  fixture wide_access.hip scan.hip
}

# A rocPRIM that has never heard of gfx90a's family, so that no 16-byte access is vetted for it.
use_rocprim_without_cdna2() {
  use_toolchain opt19
  edit_rocprim 's/__gfx90a__/__gfx999__/; s/CDNA2/OTHER/' config.hpp intrinsics/atomic.hpp
}

host_kernels() { grep -oP 'c"\K_ZN7rocprim\w*kernel\w*' "$1" | sort -u; }
device_kernels() { sed -n 's/^\s*\.amdhsa_kernel //p' "$1" | sort -u; }

# assert_kernels_agree HOST_IR DEVICE_ASSEMBLY: the device has each kernel that the host registers.
assert_kernels_agree() {
  assert_regex "$(host_kernels "$1")" lookback_scan
  assert_equal "$(comm -23 <(host_kernels "$1") <(device_kernels "$2"))" ''
}

@test "rocprim-atomics: gfx950 gets single 16-byte instructions with its family's cache bits" {
  cures rocprim-atomics "$GATE" hipcc --offload-arch=gfx950 --cuda-device-only --no-gpu-bundle-output \
    -Werror=#warnings -c wide_access.hip -o wide.co
  llvm-objdump-22 -d wide.co >wide.txt
  assert_has wide.txt 'global_load_dwordx4 .* sc1'
  assert_has wide.txt 'global_store_dwordx4 .* sc1'
  assert_regex "$(llvm-readelf-22 -h wide.co)" gfx950
}

@test "rocprim-atomics: each unknown arch gets its own family, and known ones keep theirs" {
  shimmed hipcc --offload-arch={gfx909,gfx950:xnack-,gfx1030} --cuda-device-only -S wide_access.hip
  assert_has wide_access-*gfx909.s 'global_load_dwordx4 .* off glc\s*$'
  assert_has wide_access-*gfx950*.s 'global_load_dwordx4 .* off sc1\s*$'
  assert_has wide_access-*gfx1030.s 'global_load_dwordx4 .* off glc dlc\s*$'
}

@test "rocprim-atomics: on the family path host and device agree on a hipCUB scan's kernels" {
  write cub.hip '#include <hip/hip_runtime.h>' '#include <hipcub/device/device_scan.hpp>' \
    'hipError_t sum(void *p, size_t &n, double *v) { return hipcub::DeviceScan::InclusiveSum(p, n, v, v, 9); }'
  shimmed hipcc --offload-arch=gfx950 --cuda-host-only -O0 -S -emit-llvm cub.hip -o host.ll
  shimmed hipcc --offload-arch=gfx950 --cuda-device-only -S cub.hip -o device.s
  assert_kernels_agree host.ll device.s
  assert_has device.s '_load_dwordx4 .* sc1'
}

@test "rocprim-atomics: megablocks' list on ROCm 7.0's rocPRIM keeps every arch" {
  use_rocprim_70
  fails_bare "$GATE" hipcc --offload-arch=gfx940 --cuda-device-only -fsyntax-only wide_access.hip
  shimmed hipcc --offload-arch={gfx90a,gfx940,gfx941,gfx942} -MD -c wide_access.hip
  assert_archs wide_access.o gfx90a gfx940 gfx941 gfx942
  assert_dependencies_exist wide_access.d
  assert_has wide_access.d 'rocprim/.*config\.hpp'
  refute_has wide_access.d "$HOME|/proc/"
}

@test "rocprim-atomics: gfx940 and gfx941 store with the cache bits of the compiler's own atomics" {
  use_rocprim_70
  write own.hip '__attribute__((global)) void put(long *p) { __hip_atomic_store(p, 1, __ATOMIC_RELAXED, 4); }'
  bare hipcc --offload-arch={gfx940,gfx941,gfx942} -nogpuinc --cuda-device-only -S own.hip
  shimmed hipcc --offload-arch={gfx940,gfx941,gfx942} --cuda-device-only -S wide_access.hip
  for arch in gfx940 gfx941 gfx942; do
    bits=$(grep -oP 'global_store_dwordx2 .*? \Ksc[01 sc]*[01]' own-*$arch.s)
    assert_has wide_access-*$arch.s "global_store_dwordx4 .* off $bits\s*\$"
    assert_has wide_access-*$arch.s 'global_load_dwordx4 .* off sc1\s*$'
  done
}

@test "rocprim-atomics: with no vetted family every pass takes the 8-byte path" {
  use_rocprim_without_cdna2
  local archs=(--offload-arch={gfx90a,gfx942})
  fails_bare "$GATE" hipcc --offload-arch=gfx90a --cuda-device-only -fsyntax-only wide_access.hip
  shimmed hipcc "${archs[@]}" --cuda-host-only -O0 -S -emit-llvm -MD scan.hip -o host.ll
  assert_dependencies_exist host.d
  shimmed hipcc "${archs[@]}" --cuda-device-only -S scan.hip
  for assembly in scan-*{gfx90a,gfx942}.s; do
    assert_kernels_agree host.ll "$assembly"
    assert_has "$assembly" '_load_ubyte .* (glc|sc1)' # the flag, now apart from the value
    refute_has "$assembly" '_load_dwordx4 .* (glc|sc1)'
  done
}

@test "rocprim-atomics: on the 8-byte path a 16-byte access stays an error" {
  run shimmed hipcc --offload-arch=gfx701 --cuda-device-only -S wide_access.hip
  assert_failure
  assert_output --regexp 'atomic\.hpp:[0-9]+.*no vetted 16-byte atomic access'
}

@test "rocprim-atomics: clang called directly, a rocPRIM of the project's own, and an unwritable cache" {
  use_toolchain opt22
  cp -R "$TOOLCHAINS/opt22/rocm/include/rocprim" .
  XDG_CACHE_HOME=/dev/null/cache with_clang 22 -I. --offload-arch=gfx950 -O2 --cuda-device-only -S wide_access.hip -o wide.s
  assert_has wide.s 'global_load_dwordx4 .* sc1'
}

@test "rocprim-atomics: native stands for the GPUs present" {
  write class/kfd/kfd/topology/nodes/1/properties 'gfx_target_version 90500'
  mount_over /sys/class class
  assert_regex "$(rewritten hipcc --offload-arch=native -c wide_access.hip)" 'remap-file.*config\.hpp'
}

@test "rocprim-atomics: a file without rocPRIM comes out byte for byte the same" {
  write own.h '#include <hip/hip_version.h>' '// #include <rocprim/rocprim.hpp>'
  write other.hip '#include "own.h"' '__attribute__((device)) int answer = 42;'
  bare hipcc --offload-arch=gfx950 -c other.hip
  mv other.o bare.o
  shimmed hipcc --offload-arch=gfx950 -c other.hip
  cmp bare.o other.o
  assert_nothing_logged
}

@test "rocprim-atomics: not for archs that rocPRIM knows, an old rocPRIM, or a second time" {
  leaves_alone any hipcc --offload-arch={gfx803,gfx90a,gfx942,gfx1151,gfx11-generic} -c scan.hip
  settles hipcc --offload-arch={gfx701,gfx950} -c scan.hip
  use_toolchain debian12
  leaves_alone any hipcc -std=c++14 --offload-arch=gfx909 -c scan.hip
}
