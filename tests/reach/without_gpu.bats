load ../helper

@test "arch-tool: amdgpu-arch names the wanted archs where it finds no GPU" {
  use_toolchain opt19
  ! bare /opt/rocm/llvm/bin/amdgpu-arch || skip 'this machine has an AMD GPU'
  HIPSHIM_ARCH=gfx90a:xnack-,gfx1100 run -0 shimmed /opt/rocm/llvm/bin/amdgpu-arch
  assert_output $'gfx90a\ngfx1100'
  assert_fired arch-tool
}

@test "assume-gpu: run and env set the switches that have no value" {
  export HIPSHIM_ARCH=gfx90a,gfx942 DS_ACCELERATOR=cpu
  run -0 hipshim run --assume-gpu -- printenv FORCE_CUDA PYTORCH_ROCM_ARCH DS_ACCELERATOR
  assert_output $'1\ngfx90a;gfx942\ncpu'
  assert_fired assume-gpu
  run -0 hipshim env --assume-gpu
  assert_line "export GPU_ARCHS='gfx90a;gfx942'"
  run -1 hipshim run -- printenv FORCE_CUDA
}
