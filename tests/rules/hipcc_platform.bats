load ../helper

setup() {
  start_in_sandbox
  fixture tiny.hip main.cpp
}

# hipcc 5 guesses NVIDIA where there is an nvcc and no plain clang++, as without Debian's package `clang`.
make_hipcc_guess_nvidia() {
  touch absent
  mount_over /usr/bin/clang++ absent
  [[ ! -x /usr/local/cuda/bin/nvcc ]] || return 0
  # hipcc's guess needs no more of nvcc than that it runs.
  export CUDA_PATH=$PWD/cuda
  # shellcheck disable=SC2016 # the script expands it
  write cuda/bin/nvcc '#!/bin/sh' '[ "$1" = --version ] || { echo "$0 was run"; exit 1; }'
  chmod +x cuda/bin/nvcc
}

@test "hipcc-platform: a wrong guess, for the compile and for a link that names no arch" {
  make_hipcc_guess_nvidia
  cures hipcc-platform nvcc hipcc --offload-arch=gfx90a -c tiny.hip
  bare c++ -c main.cpp
  rm "$HIPSHIM_LOG"
  by_path hipcc tiny.o main.o -o app
  assert_fired hipcc-platform
  assert_archs app gfx90a
  bare ./app
}

@test "hipcc-platform: a configured arch corrects a guess, unless the command names NVIDIA's" {
  make_hipcc_guess_nvidia
  leaves_alone any hipcc -c tiny.hip
  export HIPSHIM_ARCH=gfx1030
  cures hipcc-platform nvcc hipcc -c tiny.hip
  assert_archs tiny.o gfx1030
  leaves_alone any hipcc -arch=sm_80 -c main.cpp
  leaves_alone any hipcc -gencode arch=compute_80,code=sm_80 -c main.cpp
}

@test "hipcc-platform: HIP_PLATFORM=nvidia cannot build for a gfx arch" {
  export HIP_PLATFORM=nvidia HIP_COMPILER=nvcc
  for toolchain in debian12 opt19; do
    use_toolchain $toolchain
    cures hipcc-platform nvcc hipcc --offload-arch=gfx90a -fPIC -c tiny.hip
    assert_archs tiny.o gfx90a
  done
}

@test "hipcc-platform: nvcc builds the same program through the shim" {
  [[ -x /usr/local/cuda/bin/nvcc ]] || skip 'the CUDA toolkit is not installed'
  write kernel.cu 'extern "C" __global__ void store(int *p) { *p = 1; }'
  export HIP_PLATFORM=nvidia HIPSHIM_ARCH=gfx90a
  bare hipcc -arch=sm_80 -ptx kernel.cu -o bare.ptx
  shimmed hipcc -arch=sm_80 -ptx kernel.cu -o shimmed.ptx
  assert_has shimmed.ptx '\.entry store'
  cmp bare.ptx shimmed.ptx
  assert_nothing_logged
}

@test "hipcc-platform: another tool's variable counts only where nvcc refuses the command" {
  make_hipcc_guess_nvidia
  export PYTORCH_ROCM_ARCH=gfx1030
  leaves_alone any hipcc -c main.cpp
  leaves_alone any hipcc -x cu -c tiny.hip
  cures hipcc-platform nvcc hipcc -c tiny.hip
  assert_output --partial 'set HIP_PLATFORM=amd'
  assert_archs tiny.o gfx1030
  [[ -x /usr/local/cuda/bin/nvcc ]] || return 0
  cp tiny.hip other.cpp
  cures hipcc-platform 'Unknown option' hipcc -fgpu-flush-denormals-to-zero -c other.cpp
  assert_archs other.o gfx1030
}
