load ../helper

@test "missing-hip-runtime: Debian's clang 15 called directly builds a program" {
  fixture tiny.hip main.cpp
  write math.hip '__device__ float sine(float x) { return sinf(x); }'
  cures_by launched missing-hip-runtime 'cannot find HIP runtime' \
    clang++-15 -Werror --offload-arch=gfx90a --hip-link math.hip tiny.hip main.cpp -o app
  assert_archs app gfx90a
  bare ./app
  settles clang++-15 --offload-arch=gfx90a -c tiny.hip
}

@test "missing-hip-runtime: HIP in a folder of its own below the root" {
  use_toolchain opt19
  fixture kernel.hip
  mkdir -p rocm/hip
  ln -s /opt/rocm/amdgcn rocm
  ln -s /opt/rocm/{include,share} rocm/hip
  ROCM_PATH=$PWD/rocm cures_by launched missing-hip-runtime "file not found" \
    clang++-19 --offload-arch=gfx90a -c kernel.hip
  assert_archs kernel.o gfx90a
}

@test "missing-hip-runtime: hipcc knows its install, and does not tell a clang that lies elsewhere" {
  use_toolchain opt19
  fixture tiny.hip
  mkdir -p rocm/bin empty
  cp "$TOOLCHAINS/opt19/rocm/bin/hipcc" rocm/bin
  ln -s "$TOOLCHAINS"/opt19/rocm/{amdgcn,include,share} rocm
  mount_over /opt empty
  mount_over /usr/share/hip empty
  export ROCM_PATH='' HIP_CLANG_PATH=/usr/lib/llvm-19/bin HIP_PLATFORM=amd
  cures_by launched missing-hip-runtime 'cannot find' rocm/bin/hipcc --offload-arch=gfx90a -c tiny.hip
  assert_archs tiny.o gfx90a
}

# rocm_with_lib64 MAJOR: a ROCm whose runtime is in lib64, and has a function that the distribution's lacks.
rocm_with_lib64() {
  use_toolchain opt19
  fixture main.cpp
  mkdir -p rocm/lib64
  ln -s /opt/rocm/{amdgcn,include,share} rocm
  write runtime.c 'int hipNewer(void) { return 0; }'
  bare cc -shared -fPIC runtime.c -o "rocm/lib64/libamdhip64.so.$1"
  ln -s "libamdhip64.so.$1" rocm/lib64/libamdhip64.so
  export ROCM_PATH=$PWD/rocm
}

@test "missing-hip-runtime: the distribution's library of the same major version stays while the link works" {
  rocm_with_lib64 5
  bare c++ -c main.cpp
  leaves_alone any clang++-19 --hip-link main.o -o app
  write newer.c 'int hipNewer(void);' 'int main(void) { return hipNewer(); }'
  bare cc -c newer.c
  cures_by launched missing-hip-runtime hipNewer clang++-19 --hip-link newer.o -o app
  LD_LIBRARY_PATH=rocm/lib64 bare ./app
}

@test "missing-hip-runtime: a library in lib64 comes before the distribution's of another major version" {
  rocm_with_lib64 6
  local link=(clang++-19 --hip-link main.cpp -Xlinker --trace -o app)
  run bare "${link[@]}"
  refute_output --partial rocm/lib64
  run launched "${link[@]}"
  assert_line "$PWD/rocm/lib64/libamdhip64.so"
  settles "${link[@]}"
}

@test "missing-hip-runtime: a clang that takes ROOT/lib for the root is cured once a header is missed" {
  use_toolchain opt19
  mkdir -p llvm/bin
  cp -L /usr/lib/llvm-19/bin/clang llvm/bin/clang++
  ln -s /usr/lib/llvm-19/lib llvm/lib
  mount_over /opt/rocm/lib/llvm llvm
  local clang=(env -u ROCM_PATH /opt/rocm/lib/llvm/bin/clang++ --offload-arch=gfx90a --cuda-host-only -nogpulib -fsyntax-only)
  write version.hip '#include <hip/hip_version.h>' 'static_assert(HIP_VERSION_MAJOR == 6, "");'
  cures missing-hip-runtime "'hip/hip_version.h' file not found" "${clang[@]}" version.hip
  builds_untouched "${clang[@]}" -I/opt/rocm/include version.hip
}
