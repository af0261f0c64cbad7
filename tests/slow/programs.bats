# The whole CUDA programs that take long to compile. tests/kernels/programs.bats has the others.
load ../helper

setup() { start_with_cuda; }

@test "programs: CUB within warps and blocks" {
  use_toolchain opt19
  assert_cuda_program_matches cub_blocks
}

@test "programs: CUB for a whole device" {
  use_toolchain opt19
  assert_cuda_program_matches cub_device
}

@test "programs: Thrust" {
  use_toolchain sid
  assert_cuda_program_matches thrust_words
}

@test "programs: scans and reductions accumulate in CUDA's type" {
  use_toolchain sid
  cp "$TOP/tests/kernels/sources/accumulators.cu" .
  run -0 --separate-stderr execute gfx942 nvcc --extended-lambda accumulators.cu
  assert_output '299.5 300.5 301.5 300 299.5 600000000000'
}
