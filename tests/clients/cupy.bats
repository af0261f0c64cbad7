load ../helper

use_cupy() {
  use_venv cupy
  empty_library stand-ins libhipfft.so librocsolver.so.0
  export LD_LIBRARY_PATH=$PWD/stand-ins
  CUPY=("$PYTHON" "$BATS_TEST_DIRNAME/fixtures/cupy_client.py")
}

use_cupy_sources() {
  use_venv cupy-source
  unpack_source_package cupy 13.6.0
  cd cupy-13.6.0 || return
  use_toolchain opt19
  export CUPY_INSTALL_USE_HIP=1 ROCM_HOME=/opt/rocm
}

# unpack_hiprand DIR
unpack_hiprand() {
  apt-get -qq -o APT::Sandbox::User=root download libhiprand-dev librocrand-dev &&
    dpkg-deb --extract libhiprand-dev_*.deb "$1" && dpkg-deb --extract librocrand-dev_*.deb "$1"
}

@test "CuPy: finds the overlay with PATH alone, and the real ROCm under run" {
  use_cupy
  top=$(overlay_top)
  assert_equal "$(with_path "${CUPY[@]}" root | xargs)" "$top $top/bin/hipcc"
  assert_equal "$(ROCM_HOME=/usr shimmed "${CUPY[@]}" root | xargs)" '/usr /usr/bin/hipcc'
}

@test "CuPy: its hipcc back end builds for the wanted arch" {
  use_cupy
  export HIPSHIM_ARCH=gfx90a
  bare "${CUPY[@]}" compile k.hsaco
  assert_archs k.hsaco gfx803
  with_path "${CUPY[@]}" compile k.hsaco
  assert_archs k.hsaco gfx90a
  assert_has k.hsaco twice.kd
}

@test "CuPy: the key of its kernel cache stays the same from run to run" {
  use_cupy
  export HIPSHIM_ARCH=gfx90a
  first=$(shimmed "${CUPY[@]}" key)
  assert_regex "$first" '^[0-9a-f]{40}$'
  assert_equal "$(shimmed "${CUPY[@]}" key)" "$first"
}

@test "CuPy: the key of its kernel cache follows the settings, and is its own while the shim changes nothing" {
  use_cupy
  own=$(bare "${CUPY[@]}" key)
  assert_equal "$(HIPSHIM_MODE=audit with_path "${CUPY[@]}" key)" "$own"
  for setting in HIPSHIM_MODE=fix HIPSHIM_ARCH=gfx90a HIPSHIM_DISABLE=stable-cuid; do
    with_path env $setting "${CUPY[@]}" key
  done >keys
  assert_fired cupy-cache
  assert_equal "$(sort -u keys - <<<"$own" | wc -l)" 4
}

@test "CuPy: its source build takes the real ROCm, and stops for want of hipFFT and others" {
  use_cupy_sources
  top=/opt/rocm
  run shimmed "$PYTHON" setup.py build_ext
  assert_failure
  assert_line "  hipcc command      : ['$top/bin/hipcc']"
  assert_line --regexp "Include directories: .*'$top/include'"
  assert_line --regexp 'Include files not found: .*hipfft.h'
}

@test "CuPy: its build's hipcc step compiles its random generators for the wanted arch" {
  use_cupy_sources
  hiprand=$TOOLCHAINS/clients/hiprand
  made_once "$hiprand" unpack_hiprand "$hiprand"
  export CPLUS_INCLUDE_PATH=$hiprand/usr/include:$hiprand/usr/include/hiprand HIPSHIM_ARCH=gfx942
  shimmed "$PYTHON" "$BATS_TEST_DIRNAME/fixtures/cupy_device_source.py" cupy/random/cupy_distributions.cu random.o
  assert_archs random.o gfx942
  assert_has random.o 'execute_dist.*\.kd'
}
