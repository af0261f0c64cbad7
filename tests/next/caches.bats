# The rules for other programs' caches, on current ROCm.
# shellcheck disable=SC2016 # the scripts expand the variables
load ../helper

setup() {
  start_in_sandbox
  use_toolchain therock
}

@test "sccache-language: a .cpp file keeps its device code" {
  cp "$TOP/tests/fixtures/tiny.hip" tiny.cpp
  # Like sccache, the script names the language of a .cpp file and waits for the compiler.
  write sccache '#!/bin/sh' 'compiler=$1 && shift' '"$compiler" -x c++ "$@" || exit' && chmod +x sccache
  with_path ./sccache hipcc --offload-arch=gfx90a -nogpuinc -c tiny.cpp
  assert_fired sccache-language
  assert_archs tiny.o gfx90a
}

@test "cupy-cache: what CuPy keeps of a preprocessed empty file follows the settings" {
  touch kern.cpp
  for disabled in rtc-names rtc-names rtc-stdint; do
    HIPSHIM_DISABLE=$disabled shimmed hipcc --preprocess --offload-arch=gfx90a -nogpuinc kern.cpp | grep -v '^#' | cksum
  done >keys
  assert_fired cupy-cache
  assert_equal "$(uniq -c keys | awk '{ print $1 }' | xargs)" '2 1'
}

@test "rtc-cupy-cache: the code of CuPy's empty kernel follows the settings" {
  use_hiprtc 5.2 && use_toolchain sid && export HIPRTC=libhiprtc.so.7
  write t.hip '__global__ void _cupy_preprocess_dummy_kernel_() {}'
  for disabled in rtc-names rtc-names rtc-stdint; do
    HIPSHIM_DISABLE=$disabled drive t.hip --offload-arch=gfx1030 compile save=out >&2
    grep -aoE 'hipshim_[0-9a-z]+' out | sort -u | cksum
  done >keys
  assert_fired rtc-cupy-cache
  assert_equal "$(uniq -c keys | awk '{ print $1 }' | xargs)" '2 1'
}
