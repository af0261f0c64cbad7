load ../helper

@test "hip-python: on 6.3.3 it takes a name beside its address, and an NVIDIA arch" {
  use_hiprtc 6.3
  use_venv hip-python
  export LD_LIBRARY_PATH=$TOOLCHAINS/hip63/lib HIPSHIM_ARCH=gfx942
  client=("$PYTHON" "$BATS_TEST_DIRNAME/fixtures/rtc_hip_python.py" code.co)
  fails_bare HIPRTC_ERROR_COMPILATION "${client[@]}" --offload-arch=gfx942 'scale<int>' '&scale<int>'
  run -0 with_rtc "${client[@]}" -arch=sm_80 'scale<int>' '&scale<int>'
  assert_output --regexp '_Z5scaleIiEvPT_.* .*_Z5scaleIiEvPT_'
  assert_archs code.co gfx942
}
