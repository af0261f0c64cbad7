load ../helper

setup() {
  start_in_sandbox
  use_venv tvm
  KERNEL=("$PYTHON" "$BATS_TEST_DIRNAME/fixtures/tvm_kernel.py" gfx90a k.co)
}

@test "TVM: builds for rocm where ROCm lives in /usr, with PATH alone" {
  fails_bare 'could not find bitcode' "${KERNEL[@]}"
  with_path "${KERNEL[@]}"
  assert_has k.co exponential_kernel.kd
  run llvm-readelf-22 --file-header k.co
  assert_line --regexp 'Flags:.* gfx90a'
  assert_nothing_logged
}

@test "TVM: the old bitcode list brings the ABI error back, and the shim cures it" {
  use_toolchain opt19
  fails_bare 'undefined symbol: __oclc_ABI_version' "${KERNEL[@]}" --old-bitcode-list
  for how in shimmed with_path; do
    rm -f k.co "$HIPSHIM_LOG"
    $how "${KERNEL[@]}" --old-bitcode-list
    assert_fired abi-version
    assert_has k.co exponential_kernel.kd
    assert_constant k.co __oclc_ABI_version "$(code_object_version k.co)00"
  done
}
