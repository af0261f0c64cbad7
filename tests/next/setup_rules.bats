# The rules that set up a build, on current ROCm.
# shellcheck disable=SC2016 # the inner shells expand the variables
load ../helper

setup() {
  start_in_sandbox
  use_toolchain therock
  fixture tiny.hip
}

@test "rocm-variables, rocm-on-path, lld-on-path: an environment with stale variables gets the real ROCm" {
  run -0 bare env -i PATH=/usr/bin ROCM_HOME=/gone ROCM_PATH=/gone "$TEST_PREFIX/bin/hipshim" run -- \
    sh -c 'realpath "$ROCM_HOME" "$ROCM_PATH" && command -v hipcc && ld.lld-18.0 --version'
  root=$(bare realpath /opt/rocm)
  assert_line --index 0 "$root"
  assert_line --index 1 "$root"
  assert_line --index 2 --regexp '^/opt/rocm.*/bin/hipcc$'
  assert_line --index 3 --partial 'LLD 23.'
}

@test "enumerator-archs, cmake-launcher, cmake-hip-root: CMake gets the archs and the launcher, and keeps its root" {
  write CMakeLists.txt 'cmake_minimum_required(VERSION 3.21)' 'project(demo LANGUAGES HIP)' \
    'add_library(kernels OBJECT tiny.hip)' 'target_compile_options(kernels PRIVATE -nogpuinc --offload-arch=gfx940)'
  HIPSHIM_ARCH=gfx908,gfx90a shimmed cmake -S . -B build -G Ninja
  assert_equal "$(fired_rules | grep -E '^(cmake|enumerator)-' | xargs)" 'cmake-launcher enumerator-archs'
  bare cmake --build build
  assert_archs build/CMakeFiles/kernels.dir/tiny.hip.o gfx908 gfx90a gfx942
}

@test "hipconfig-clang: hipconfig names the folder of hipcc's clang" {
  for toolchain in sid therock; do
    use_toolchain $toolchain
    assert_equal "$(shimmed sh -c '"$(hipconfig -l)/clang" --version' | grep -o 'clang version [0-9]*')" \
      "$(bare hipcc --version | grep -o 'clang version [0-9]*')"
  done
}

@test "ccache-in-front: the cache runs behind the shim" {
  write ccache '#!/bin/sh' 'echo "$*" >cached' 'exec "$@"' && chmod +x ccache
  shimmed ./ccache hipcc --offload-arch=gfx940 -nogpuinc -c tiny.hip
  assert_has cached gfx942
  assert_archs tiny.o gfx942
}

@test "overlay-rpath: a run path names the real ROCm" {
  write main.c 'int hipInit(unsigned);' 'int main(int argc, char **argv) { return argc > 1 && hipInit(0); }'
  with_overlay sh -c 'cc main.c -L"$ROCM_HOME/lib" -Wl,-rpath,"$ROCM_HOME/lib" -lamdhip64 -o app'
  assert_fired overlay-rpath
  assert_regex "$(readelf --dynamic app)" 'path: \[/opt/rocm[^:]*/lib\]'
}
