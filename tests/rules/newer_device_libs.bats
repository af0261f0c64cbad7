load ../helper

@test "newer-device-libs: clang falls back on its own libraries" {
  use_toolchain opt19
  fixture tiny.hip
  cp -rL "$TOOLCHAINS/opt19/rocm/amdgcn/bitcode" newer
  echo 'define void @f(ptr captures(none) %p) { ret void }' | llvm-as-22 -o newer/ocml.bc
  cures newer-device-libs "Reader: 'LLVM" env HIP_DEVICE_LIB_PATH="$PWD/newer" /opt/rocm/llvm/bin/clang++ \
    --offload-arch=gfx90a -nogpuinc --cuda-device-only -c tiny.hip -o tiny.o
  assert_archs tiny.o gfx90a
}
