load ../helper

setup() {
  start_in_sandbox
  fixture tiny.hip main.cpp
}

# cured_of VARIABLE=VALUE TEXT: on the path where the variable reaches the shim as it is.
cured_of() {
  # bats would take hipcc's status 127 for a mistake in the test.
  cures_by by_path dangling-path "$2" env "$1" sh -c 'hipcc --offload-arch=gfx90a -c tiny.hip || false'
  assert_archs tiny.o gfx90a
  rm tiny.o
}

variable_changes() { record_of "$@" | jq -r '[.changes[] | select(.name) | "\(.name)=\(.new // "")"] | join(" ")'; }

@test "dangling-path: each variable that breaks hipcc 5" {
  cured_of ROCM_PATH=/opt/rocm-5.7.0 'cannot find ROCm device library'
  cured_of HIP_PATH=/opt/rocm/hip "Can't exec"
  cured_of DEVICE_LIB_PATH=/gone 'cannot find ROCm device library'
  cured_of ROCM_PATH= 'cannot find HIP runtime'
}

@test "dangling-path: each variable that breaks hipcc 7" {
  use_toolchain forky
  for name in ROCM_PATH HIP_PATH HIP_CLANG_PATH; do cured_of $name=/gone 'clang++: not found'; done
  cured_of HIP_DEVICE_LIB_PATH=/gone 'cannot find ROCm device library'
}

@test "dangling-path: the folders that an uninstall leaves behind, on a link by clang" {
  use_toolchain forky
  mkdir -p old/{bin,lib,include/hip}
  ROCM_PATH=$PWD/old cures_by launched dangling-path 'cannot find ROCm device library' \
    clang++-21 --offload-arch=gfx90a --hip-link tiny.hip main.cpp -o app
  assert_archs app gfx90a
  bare ./app
}

@test "dangling-path: hipshim run cures it too" {
  export ROCM_PATH=/gone HIP_PATH=/gone DEVICE_LIB_PATH=/gone
  shimmed hipcc --offload-arch=gfx90a -c tiny.hip
  assert_archs tiny.o gfx90a
}

@test "dangling-path: a variable that has turned hipcc to nvcc" {
  use_toolchain opt19
  [[ -x /usr/local/cuda/bin/nvcc ]] || skip 'the CUDA toolkit is not installed'
  cured_of HIP_CLANG_PATH=/gone 'nvcc fatal'
}

@test "dangling-path: it stops once the install is there" {
  use_toolchain opt19
  export ROCM_PATH=$PWD/rocm
  assert_equal "$(variable_changes hipcc -c tiny.hip)" ROCM_PATH=
  ln -s /opt/rocm rocm
  leaves_alone any hipcc --offload-arch=gfx90a -c tiny.hip
}

@test "dangling-path: a compile that does without the missing part waits for an error" {
  export ROCM_PATH=/gone
  local compile=(clang++-19 --offload-arch=gfx90a -fsyntax-only)
  write plain.hip 'int one = 1;'
  launched "${compile[@]}" -nogpuinc -nogpulib plain.hip
  assert_nothing_logged
  cures_by launched dangling-path 'cannot find ROCm device library' hipcc "${compile[@]:1}" -nogpuinc plain.hip
  ROCM_PATH='/usr' DEVICE_LIB_PATH=/gone leaves_alone dangling-path hipcc "${compile[@]:1}" -nogpulib plain.hip
}
