load ../helper

setup() {
  start_with_cuda
  cp "$TOP"/tests/fixtures/cuda_project/* .
}

cmake_project_installs() {
  run -0 with_cuda sh -ec "cmake -S . -B build -G '$1' -DCMAKE_INSTALL_PREFIX=installed; cmake --build build; cmake --install build"
  assert_output --partial 'The CUDA compiler identification is NVIDIA 12.4.131'
  assert_output --partial 'Detecting CUDA compiler ABI info - done'
  refute_output --partial warning
  assert_cuda_product build/app
  assert_cuda_product installed/bin/app
  bare installed/bin/app
}

@test "nvcc: CMake 3.25 builds and installs a project with separable compilation" {
  cmake_project_installs 'Unix Makefiles'
}

@test "nvcc: so does CMake 4" {
  use_toolchain forky
  cmake_project_installs Ninja
}

@test "nvcc: Meson builds and installs a project" {
  # Otherwise Meson would put sccache in front, whose server outlives the test.
  write tools.ini '[binaries]' "cpp = 'g++'" "cuda = 'nvcc'"
  run -0 with_cuda sh -ec "meson setup build --native-file tools.ini --prefix '$PWD/installed'; meson install -C build"
  assert_cuda_product build/app
  assert_cuda_product installed/bin/app
  bare installed/bin/app
}

@test "nvcc: a setup.py finds CUDA_HOME, and its run path leads to ROCm" {
  run -0 with_cuda python3 setup.py build_ext --inplace
  assert_cuda_product app.*.so
}
