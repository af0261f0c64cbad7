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
