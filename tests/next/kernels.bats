# What tests/kernels runs on older releases of HIP.
load ../helper

setup() {
  start_in_sandbox
  use_toolchain sid
  kernel_sources
}

@test "kernels: HIP 7.2's stand-ins give CUDA's results at both wavefront sizes" {
  assert_stand_ins_match 40 gfx942 gfx1201
}

@test "kernels: so do those for assert, for CUB and for the host on HIP 7.2" {
  # By itself, since other headers of HIP include assert.h.
  device_ir assertions gfx1100
  assert_fired missing-assert
  assert_kernels_match 2 assertions-gfx1100.bc assertions
  assert_cub_matches gfx1100
  assert_program_matches host_functions gfx942
}

@test "kernels: 16-byte atomics give CUDA's results under contention on HIP 7.2" {
  assert_atomics_match gfx950 gfx1201
}

@test "kernels: rocPRIM 7.2's scan, sort and reduce on the family path" {
  assert_rocprim_matches family gfx909
}

@test "kernels: rocPRIM 7.2's scan, sort and reduce on the 8-byte path" {
  assert_rocprim_matches 8-byte gfx701 gfx1100
}

@test "warp-link: the link of relocatable code gets the option that keeps loops whole" {
  sed -n '1,/^#define WARP/p; /^KERNEL(queue_of_work)/,/^}/p' warps.cu >queue.cu
  shimmed hipcc --offload-arch=gfx1100 -O3 -fgpu-rdc -fPIC -c -x hip queue.cu -o queue.o
  run -0 shimmed hipcc --offload-arch=gfx1100 -O3 -fgpu-rdc --hip-link -shared queue.o -o out -v -Xoffload-linker --save-temps -save-temps
  assert_line --regexp 'lld.* -plugin-opt=-simplifycfg-max-small-block-size=-1'
  assert_fired warp-link
  assert_kernels_match 1 ./*.opt.bc warps
}
