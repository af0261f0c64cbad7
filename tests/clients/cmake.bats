load ../helper

setup() {
  start_in_sandbox
  cp "$BATS_TEST_DIRNAME/fixtures/cmake_project/CMakeLists.txt" .
  fixture kernel.hip main.cpp
  use_toolchain forky
}

# build HOW CMAKE_OPTION...: configures in one way, and builds and installs with no activation at all.
build() {
  rm -rf build
  "$1" cmake -S . -B build "${@:2}"
  bare cmake --build build
  bare cmake --install build --prefix installed
  bare installed/bin/app
}

@test "CMake: with no GPU it builds for the wanted archs, with Ninja and with Make" {
  export HIPSHIM_ARCH=gfx90a,gfx1100
  bare cmake -S . -B build -G Ninja
  assert_has build/CMakeCache.txt '^CMAKE_HIP_ARCHITECTURES:STRING=gfx906$'
  build shimmed -G Ninja
  assert_archs installed/bin/app gfx90a gfx1100
  refute_has installed/bin/app hipshim
  build with_path -G 'Unix Makefiles'
  assert_archs installed/bin/app gfx90a gfx1100
}

@test "CMake: a stale arch list is cured" {
  archs='-DCMAKE_HIP_ARCHITECTURES=gfx90a;gfx940'
  fails_bare gfx940 cmake -S . -B build -G Ninja "$archs"
  build with_path -G Ninja "$archs"
  assert_archs installed/bin/app gfx90a gfx942
}

@test "CMake: CMAKE_HIP_COMPILER_LAUNCHER needs no other set-up" {
  export HIPSHIM_ARCH=gfx942 HIPSHIM_ARCH_POLICY=replace
  build bare -G Ninja -DCMAKE_HIP_COMPILER_LAUNCHER="$TEST_PREFIX/bin/hipshim;exec"
  assert_archs installed/bin/app gfx942
}

@test "CMake: Debian 12's, which finds no HIP by itself" {
  use_toolchain debian12
  export HIPSHIM_ARCH=gfx90a
  fails_bare ROCm cmake -S . -B build -G Ninja
  build shimmed -G Ninja
  assert_archs installed/bin/app gfx90a
}
