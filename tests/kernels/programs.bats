# Whole CUDA programs, built by hipshim's nvcc for 64 lanes and for 32. tests/slow/programs.bats has more.
load ../helper

setup() {
  start_with_cuda
  use_toolchain opt19
}

@test "programs: the host and a kernel agree on the size of a warp, and errors are reported" {
  assert_cuda_program_matches device_query
}

@test "programs: kernels that divide by warpSize, on a grid that is sized with 32" {
  assert_cuda_program_matches column_sums
  sed -i 's/warpSize/64/g' column_sums.cu
  run -1 execute gfx942 nvcc column_sums.cu
  assert_output --regexp '^bad address: .*add_columns'
}

@test "programs: reductions and a scan, as templates" {
  assert_cuda_program_matches reduction
}

@test "programs: votes, matches and the active mask" {
  assert_cuda_program_matches compaction
}

@test "programs: constant memory, symbols and pitched rows" {
  assert_cuda_program_matches convolution
}

@test "programs: atomics under contention" {
  assert_cuda_program_matches histogram
}

@test "programs: cooperative groups, up to a whole grid" {
  assert_cuda_program_matches groups
}

@test "programs: half and bfloat16" {
  assert_cuda_program_matches mixed_precision
}

@test "programs: streams, events, and pinned and managed memory" {
  assert_cuda_program_matches pipeline
}

@test "programs: virtual functions, new, function pointers and printf" {
  assert_cuda_program_matches objects
}

@test "programs: parts of warps, doubles and mathematical functions" {
  assert_cuda_program_matches sparse_solver
}

@test "programs: separable compilation, with a static variable that the host reads" {
  assert_cuda_program_matches particles
}
