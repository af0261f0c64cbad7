load ../helper

@test "CuPy 14: its source build on ROCm 7.2 gives a wheel that verify accepts" {
  use_toolchain rocm72
  use_venv cupy14-source
  # pip runs setup.py just to download it, and with the stubs that needs no ROCm.
  CUPY_INSTALL_USE_STUB=1 unpack_source_package cupy 14.2.0
  use_sid_packages cupy14-source
  cd cupy-14.2.0 || return
  export CUPY_INSTALL_USE_HIP=1 ROCM_HOME=/opt/rocm CUPY_NUM_BUILD_JOBS=1 HIPSHIM_ARCH=gfx942
  CPATH=/opt/usr/include:/opt/usr/include/$(readlink "$TOOLCHAINS/sid/usr/bin/python3")
  export CPATH
  # Nothing here runs the host code, and optimising it would take most of the time.
  export CFLAGS='-O0 -g0' CXXFLAGS='-O0 -g0'
  shimmed python3 -c 'from setuptools import build_meta; build_meta.build_wheel("dist")' >../build.log 2>&1 ||
    fail "$(tail -n 40 ../build.log)"
  assert_fired arch-fill

  bare "$TEST_PREFIX/bin/hipshim" verify --arch gfx942 dist/cupy-14.2.0-*.whl
  python3 -m zipfile --extract dist/cupy-14.2.0-*.whl unpacked
  for module in cuda/cub cuda/thrust random/_generator_api; do
    assert_archs unpacked/cupy/"$module".*.so gfx942
  done
}
