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
