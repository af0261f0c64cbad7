load ../helper

setup() {
  start_in_sandbox
  use_toolchain rocm72
  cp "$BATS_TEST_DIRNAME"/fixtures/{cupy_client,rtc_cupy}.py .
  export HIPSHIM_ARCH=gfx942 LD_LIBRARY_PATH=/opt/rocm/lib
}

@test "CuPy 14: its hipcc back end builds for the wanted arch on ROCm 7.2" {
  use_sid_packages cupy14
  bare python3 cupy_client.py compile k.hsaco
  assert_archs k.hsaco gfx906
  shimmed python3 cupy_client.py compile k.hsaco
  assert_archs k.hsaco gfx942
  assert_has k.hsaco twice.kd
}

@test "CuPy 14: without a hipcc it gets hipshim's, and the same kernel" {
  use_private_copy
  use_sid_packages cupy14
  shimmed python3 cupy_client.py compile real.hsaco
  rm "$OPT"/rocm/bin/{hipcc,hipconfig}
  fails_bare hipcc python3 cupy_client.py compile k.hsaco
  shimmed python3 cupy_client.py compile k.hsaco
  assert_fired own-hipcc
  for name in real k; do
    clang-offload-bundler-22 --unbundle --type=o --targets=hipv4-amdgcn-amd-amdhsa--gfx942 --input=$name.hsaco \
      --output=$name.co
  done
  assert_regex "$(kernels_of k.co)" twice
  assert_equal "$(kernels_of k.co)" "$(kernels_of real.co)"
}

@test "CuPy 14: its hipRTC path gets an arch and NVRTC's options" {
  use_sid_packages cupy14
  export OPTIONS=--use_fast_math
  fails_bare CompileException python3 rtc_cupy.py code.co 'scale<float>'
  run -0 with_rtc python3 rtc_cupy.py code.co 'scale<float>' 'scale<float>'
  assert_line _Z5scaleIfEvPT_
  assert_archs code.co gfx942
}
