load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt22
  fixture tiny.hip
  device_libs_without bitcode oclc_abi_version_600.bc
  mount_over /opt/rocm/amdgcn/bitcode bitcode
}

BUILD=(--offload-arch=gfx90a --cuda-device-only --no-gpu-bundle-output -c tiny.hip -o tiny.co)

@test "code-object-version: it goes down to the highest version that has a library" {
  cures code-object-version 'ABI version 6' hipcc "${BUILD[@]}"
  assert_equal "$(code_object_version tiny.co)" 5
  rm bitcode/oclc_abi_version_500.bc
  cures_by launched code-object-version 'ABI version 6' clang++-22 "${BUILD[@]}"
  assert_equal "$(code_object_version tiny.co)" 4
  settles hipcc "${BUILD[@]}"
}

@test "code-object-version: a check of syntax needs it too, and libraries that the user names count" {
  use_toolchain opt22
  cures_by by_path code-object-version 'ABI version 6' \
    hipcc --offload-arch=gfx90a --rocm-device-lib-path=bitcode -fsyntax-only tiny.hip
}

@test "code-object-version: the user's version and a generic arch keep the error" {
  for flag in -mcode-object-version=6 --offload-arch=gfx11-generic; do
    run shimmed hipcc $flag "${BUILD[@]}"
    assert_failure
    assert_output --partial 'ABI version 6'
  done
  refute_fired code-object-version
}

@test "code-object-version: not without libraries or a device pass, nor once the library is there" {
  leaves_alone code-object-version hipcc -nogpulib -c tiny.hip
  leaves_alone code-object-version hipcc --cuda-host-only -c tiny.hip
  device_libs_without bitcode
  leaves_alone code-object-version hipcc -c tiny.hip
}

@test "code-object-version: a hand-written library list gets no newer code object than the runtime loads" {
  write size.hip 'extern "C" __attribute__((device)) unsigned long __ockl_get_local_size(unsigned);' \
    '__attribute__((global)) void size(unsigned long *p) { *p = __ockl_get_local_size(0); }'
  cures code-object-version __oclc_ABI_version hipcc --offload-arch=gfx90a -nogpuinc --hip-device-lib=ockl.bc \
    --hip-device-lib-path=/opt/rocm/amdgcn/bitcode --cuda-device-only --no-gpu-bundle-output -c size.hip -o size.co
  assert_equal "$(code_object_version size.co)" 5
  assert_has "$HIPSHIM_LOG" oclc_abi_version_500.bc
}
