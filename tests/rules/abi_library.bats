load ../helper

setup() {
  start_in_sandbox
  fixture kernel.hip
  build=(hipcc --offload-arch=gfx90a --cuda-device-only --no-gpu-bundle-output -c kernel.hip -o k.co)
  for library in ocml ockl oclc_{isa_version_90a,wavefrontsize64_on,daz_opt_off}; do
    build+=("--hip-device-lib=$library.bc")
  done
}

@test "abi-library: a hand-written list gets the library for its code object version" {
  cures abi-library __oclc_ABI_version hipcc "${build[@]:1}"
  assert_has "$HIPSHIM_LOG" 'hip-device-lib=oclc_abi_version_400.bc'
  run llvm-nm-22 --undefined-only k.co
  refute_output

  cures abi-library __oclc_ABI_version "${build[@]}" -mcode-object-version=5 -B/usr/lib/llvm-15/bin
  assert_has "$HIPSHIM_LOG" 'hip-device-lib=oclc_abi_version_500.bc'
}

@test "abi-library: an install without the file gets an equivalent" {
  shimmed "${build[@]}" -S -o installed.s
  cp -RL "$DEVICE_LIBS" old
  rm old/oclc_abi_version_400.bc
  mount_over "$DEVICE_LIBS" old
  cures abi-library __oclc_ABI_version "${build[@]}"
  shimmed "${build[@]}" -S -o generated.s
  diff <(grep -P '^\t[sv]_' installed.s) <(grep -P '^\t[sv]_' generated.s)
}

@test "abi-library: clang 21 and 22 too" {
  for toolchain in forky opt22; do
    use_toolchain $toolchain
    cures abi-library __oclc_ABI_version "${build[@]}" -D__AMDGCN_WAVEFRONT_SIZE=64 -w \
      --hip-device-lib-path="$(dirname "$(bare find /opt /usr/lib -name ocml.bc -print -quit 2>/dev/null)")"
    assert_has "$HIPSHIM_LOG" "oclc_abi_version_$(code_object_version k.co)00.bc"
  done
}

@test "abi-library: a list that has one, no list, and a clang that defines it are left alone" {
  leaves_alone abi-library "${build[@]}" --hip-device-lib=oclc_abi_version_500.bc
  leaves_alone abi-library hipcc --offload-arch=gfx90a -c kernel.hip
  use_toolchain opt19
  shimmed "${build[@]}" --hip-device-lib-path=/opt/rocm/amdgcn/bitcode
  refute_fired abi-library
}
