load ../helper

setup() {
  start_in_sandbox
  use_conda_env torch
  cp "$BATS_TEST_DIRNAME"/fixtures/{rocm_torch.py,torch_*.py,running_sum.cu} .
  empty_library stand-ins libc10_hip.so libtorch_hip.so
  export LIBRARY_PATH=$PWD/stand-ins LD_LIBRARY_PATH=$PWD/stand-ins
  BUILD_EXTENSION=("$PYTHON" torch_setup.py build_ext --inplace)
}

@test "PyTorch: with PATH alone it takes the overlay for ROCm" {
  use_toolchain opt19
  find_root=("$PYTHON" -c 'import rocm_torch; from torch.utils.cpp_extension import ROCM_HOME; print(ROCM_HOME)')
  export ROCM_PATH=''
  assert_equal "$(bare env -u ROCM_PATH "${find_root[@]}" | tail -n 1)" /opt/rocm
  assert_equal "$(with_path env -u ROCM_PATH "${find_root[@]}" | tail -n 1)" "$(overlay_top)"
}

@test "PyTorch: load() builds where ROCm lives in /usr, whose headers it adds with -isystem" {
  fixture kernel.hip
  write host.cpp '#include <cstdlib>' '#include <hip/hip_runtime_api.h>'
  export PYTORCH_ROCM_ARCH=gfx90a
  cures isystem-usr-include stdlib.h "$PYTHON" torch_load.py kernel.hip host.cpp
  assert_line /usr
  assert_archs ops.so gfx90a
}

@test "PyTorch: hipCUB and megablocks' arch list, with a rocPRIM that lacks gfx940" {
  use_toolchain opt19
  # rocPRIM 7.0 dropped these two from its lists.
  cp -R "$TOOLCHAINS/opt19/rocm/include/rocprim" .
  sed -i 's/defined(__gfx940__) || defined(__gfx941__) || //' rocprim/{config.hpp,device/detail/lookback_scan_state.hpp}
  mount_over /opt/rocm/include/rocprim rocprim
  export SOURCE=running_sum.cu ROCM_HOME=/opt/rocm
  cures rocprim-atomics '128-bit atomics not implemented' "${BUILD_EXTENSION[@]}"
  assert_archs ops.*.so gfx90a gfx940 gfx941 gfx942
  assert_has ops.*.so lookback_scan
}

@test "PyTorch: megablocks' own sources, with a compiler that lacks gfx940" {
  use_toolchain opt22
  use_rocthrust
  unpack_source_package megablocks 0.10.0
  export SOURCE=megablocks-0.10.0/csrc/ops.cu ROCM_HOME=/opt/rocm
  cures arch-retired gfx940 "${BUILD_EXTENSION[@]}"
  assert_fired cub-namespace
  assert_fired cuda-intrinsics
  assert_archs ops.*.so gfx90a gfx942
  run bare "$PYTHON" -c 'import rocm_torch, ops; print(*dir(ops))'
  assert_output --regexp 'exclusive_cumsum histogram inclusive_cumsum indices .* sort'
}
