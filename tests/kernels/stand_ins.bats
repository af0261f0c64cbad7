# tests/next/kernels.bats has the same for HIP 7.2.
load ../helper

setup() {
  start_in_sandbox
  kernel_sources
}

@test "kernels: HIP 5.2's stand-ins give CUDA's results at both wavefront sizes" {
  use_toolchain_without_cuda debian12
  assert_stand_ins_match 36 gfx90a gfx1030
}

@test "kernels: HIP 6.4's do too, and differ once two lanes are swapped" {
  use_toolchain_without_cuda opt22
  assert_stand_ins_match 40 gfx942 gfx1100
  assert_fired wavefront-macro

  # A shuffle's address is four times the lane that it reads.
  llvm-dis-22 all-gfx942.bc -o - | sed '/ call /s/@llvm.amdgcn.ds.bpermute/@swapped/' >swapped.ll
  printf '%s\n' >>swapped.ll 'define i32 @swapped(i32 %address, i32 %value) {' \
    '%pair = or i32 %address, 4' '%is_40_or_41 = icmp eq i32 %pair, 164' '%flip = select i1 %is_40_or_41, i32 4, i32 0' \
    '%other = xor i32 %address, %flip' '%read = call i32 @llvm.amdgcn.ds.bpermute(i32 %other, i32 %value)' 'ret i32 %read }'
  run -1 compare_kernels swapped.ll ./all.txt reduce_tile_of_32 half_shuffles byte_functions
  assert_line --regexp '^reduce_tile_of_32: wrong'
  assert_line --regexp '^half_shuffles: wrong'
  assert_line '1 of 3 kernels match'
}

@test "kernels: CUB's header and namespace lead to CUB's results" {
  use_toolchain_without_cuda opt22
  assert_cub_matches gfx942
}

@test "kernels: the host's stand-ins give CUDA's results" {
  assert_program_matches host_functions gfx90a
  assert_fired one-sided-functions
  assert_fired kernel-pointer
}

# nvcc has nothing to compare with: its device code cannot call libstdc++.
@test "kernels: libstdc++'s assertions trap for a bad index, and only then" {
  write array.cu '#include "table.h"' '#include <array>' \
    'KERNEL(inside) { OUT(0) = std::array<unsigned, 5>{7, 7, 7, 7, 7}[IN(SMALL)]; }' \
    'KERNEL(outside) { OUT(0) = std::array<unsigned, 4>{7, 7, 7, 7}[IN(SMALL)]; }'
  write array.txt 'inside 0 7*128' 'outside traps'
  device_ir array gfx1030 -D_GLIBCXX_ASSERTIONS
  assert_fired glibcxx-assertions
  assert_kernels_match 2 array-gfx1030.bc ./array.txt
}

@test "kernels: arithmetic with a rounding mode gives CUDA's bits" {
  device_ir rounding gfx1030
  assert_fired cuda-rounding
  assert_kernels_match 15 rounding-gfx1030.bc rounding
  use_toolchain opt19 # clang 15 leaves the flush to the GPU
  write flush.hip '#include <hip/hip_runtime.h>' '__global__ void k(float *p) { *p = __fadd_rz(-1e-40f, -1e-40f); }'
  shimmed hipcc --offload-arch=gfx1030 -fgpu-flush-denormals-to-zero --cuda-device-only -S -emit-llvm flush.hip -o flush.ll
  assert_has flush.ll 'store float -0.0+e\+00'
}
