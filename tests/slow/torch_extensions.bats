load ../helper

# docs/tested.md says what is simulated here.
setup() {
  start_in_sandbox
  use_conda_env torch
  use_toolchain_without_cuda opt19
  empty_library stand-ins libc10_hip.so libtorch_hip.so
  export LIBRARY_PATH=$PWD/stand-ins LD_LIBRARY_PATH=$PWD/stand-ins
  use_rocthrust
  CPLUS_INCLUDE_PATH=$PWD/site/torch-hip-headers:$CPLUS_INCLUDE_PATH

  # pip runs setup.py in processes of its own, which have to see the ROCm build too.
  write site/sitecustomize.py 'import sys' 'if "pip" not in sys.orig_argv: import rocm_torch'
  cp "$TOP/tests/clients/fixtures/rocm_torch.py" site
}

# The setup.py of these packages refuses to build without a GPU, and DCNv4's without CUDA_HOME.
pretend_gpu() {
  write site/sitecustomize.py 'import sys' 'if "pip" not in sys.orig_argv:' '    import rocm_torch, torch' \
    '    torch.cuda.is_available = torch.cuda._is_compiled = lambda: True' '    torch.cuda.device_count = lambda: 0'
  export PYTHONPATH=$PWD/site CUDA_HOME=/opt/rocm MAX_JOBS=3 PYTORCH_ROCM_ARCH=gfx1100
  # No host code runs, so optimizing it would only take time.
  export CFLAGS='-O0 -g0' CXXFLAGS='-O0 -g0' HIPCC_COMPILE_FLAGS_APPEND='-Xarch_host -O0'
}

# wheel_for ARCHS FOLDER
wheel_for() {
  PYTORCH_ROCM_ARCH=$1 shimmed "$PYTHON" -m pip wheel --no-deps --no-build-isolation --no-index --no-cache-dir "./$2"
}

# runs_as_under_cuda NAME FOLDER ARCH: NAME.cu of the fixtures calls a kernel of the package in FOLDER.
runs_as_under_cuda() {
  unset PYTHONPATH
  kernel_sources
  cp "$TOP/tests/slow/fixtures/$1.cu" .
  "$TOP/tests/slow/fixtures/device_code" "$1" "$2" >"$1.h"
  device_ir "$1" "$3"
  assert_kernels_match 1 "$1-$3.bc" "$TOP/tests/slow/fixtures/$1.txt"
}

@test "warp-rnnt: the wheel builds for 32 lanes, and with 64 its two warps could wait for each other" {
  pretend_gpu
  unpack_source_package warp_rnnt 0.7.0
  run -1 wheel_for gfx942 warp_rnnt-0.7.0
  assert_output --regexp '.hip:[0-9]+ waits in a loop.*the file builds for archs with 32 lanes'
  run -0 wheel_for gfx1100 warp_rnnt-0.7.0
  assert_fired warp-masks
  run -0 hipshim verify --arch gfx1100 warp_rnnt-0.7.0-*.whl
}

@test "warp-rnnt: its kernel gives what it does on an NVIDIA GPU" {
  pretend_gpu
  unpack_source_package warp_rnnt 0.7.0
  runs_as_under_cuda warp_rnnt warp_rnnt-0.7.0 gfx1100
}

@test "DCNv4: the wheel builds for both sizes" {
  pretend_gpu
  unpack_source_package DCNv4 1.0.0.post2
  run -0 wheel_for 'gfx1100;gfx942' DCNv4-1.0.0.post2
  assert_fired warp-masks
  run -0 hipshim verify --arch gfx1100,gfx942 ./*.whl
}

@test "DCNv4: its kernel gives what it does on an NVIDIA GPU, at both sizes" {
  pretend_gpu
  unpack_source_package DCNv4 1.0.0.post2
  for arch in gfx1100 gfx942; do runs_as_under_cuda dcnv4 DCNv4-1.0.0.post2 $arch; done
}

@test "torch-scatter: pip makes a wheel of the unmodified source package, and verify accepts it" {
  unpack_source_package torch_scatter 2.1.2
  export PYTORCH_ROCM_ARCH=gfx90a FORCE_ONLY_CUDA=1 MAX_JOBS=1
  run -0 shimmed env PYTHONPATH="$PWD/site" "$PYTHON" -m pip wheel --no-deps --no-build-isolation --no-index \
    --no-cache-dir "$TOOLCHAINS/clients/source-torch_scatter-2.1.2/torch_scatter-2.1.2.tar.gz"
  assert_fired half-shuffles
  run -0 hipshim verify --arch gfx90a torch_scatter-2.1.2-*.whl
  "$PYTHON" -m zipfile --extract torch_scatter-2.1.2-*.whl wheel
  for name in scatter segment_coo segment_csr; do
    assert_archs "wheel/torch_scatter/_${name}_cuda.so" gfx90a
    assert_has "wheel/torch_scatter/_${name}_cuda.so" "${name}_kernelIN3c104Half.*\.kd"
  done
}
