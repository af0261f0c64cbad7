load ../helper

@test "TVM 0.27: it builds for rocm untouched, and the old bitcode list's ABI error is cured" {
  use_venv tvm27
  use_toolchain opt19
  kernel=("$PYTHON" "$BATS_TEST_DIRNAME/fixtures/tvm_kernel.py" gfx90a)
  bare "${kernel[@]}" bare.co
  shimmed "${kernel[@]}" k.co
  cmp k.co bare.co
  assert_has k.co exponential_kernel.kd
  cures abi-version 'undefined symbol: __oclc_ABI_version' "${kernel[@]}" k.co --old-bitcode-list
  assert_constant k.co __oclc_ABI_version "$(code_object_version k.co)00"
}
