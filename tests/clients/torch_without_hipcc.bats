load ../helper

@test "PyTorch: load() builds on a ROCm that has only clang" {
  use_conda_env torch
  use_toolchain opt22
  use_private_copy
  rm "$OPT"/rocm/bin/{hipcc,hipconfig}
  touch absent
  for tool in hipcc hipconfig; do mount_over /usr/bin/$tool absent; done
  cp "$BATS_TEST_DIRNAME"/fixtures/{rocm_torch,torch_load}.py .
  fixture kernel.hip
  empty_library stand-ins libc10_hip.so libtorch_hip.so
  export LIBRARY_PATH=$PWD/stand-ins LD_LIBRARY_PATH=$PWD/stand-ins PYTORCH_ROCM_ARCH=gfx90a ROCM_HOME=/opt/rocm
  cures own-hipcc hipconfig "$PYTHON" torch_load.py kernel.hip
  assert_archs ops.so gfx90a
}
