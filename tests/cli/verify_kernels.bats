# hipshim verify on kernels that the host registers, and on links that lose device code.
load ../helper

@test "verify: reports a kernel that the host registers and an arch lacks, in stripped files too" {
  local form flags llvm
  for form in '15 -O0' '19 -O2 --offload-compress' \
    '22 -O3 -march=skylake-avx512 -fno-plt -ffunction-sections -Xarch_host -fcf-protection'; do
    read -r llvm flags <<<"$form"
    # shellcheck disable=SC2086 # several flags
    kernels "$llvm" bad.o -DLOSE_KERNEL $flags
    cc -s -shared bad.o -o bfd.so
    cc -s -shared -fuse-ld=gold bad.o -o gold.so
    ld.lld-19 -s -shared --gc-sections -z now --pack-dyn-relocs=relr bad.o -o lld.so
    ar rcs bad.a bad.o
    assert_lost_kernel bad.o bad.a {bfd,gold,lld}.so
  done
  verify 1 bfd.so
  assert_line --partial 'gfx90a: the host registers the kernel _Z9templatedILi32EEvPi, but the device code lacks it'
}

@test "verify: reads the kernels of a program at a fixed address, and after link-time optimization" {
  kernels 19 fixed.o -DLOSE_KERNEL -O2 -fno-pic
  echo 'int main(void) { return 0; }' | cc -s -no-pie fixed.o -x c - -lamdhip64 -o fixed
  kernels 19 lto.o -DLOSE_KERNEL -O2 -flto
  ld.lld-19 -s -shared lto.o -o lto.so
  assert_lost_kernel fixed.o fixed lto.so
}

@test "verify: compares each translation unit's kernels with its own bundle" {
  kernels 19 a.o -O2
  kernels 22 b.o -O0
  kernels 19 bad.o -O0 -DLOSE_KERNEL
  cc -s -shared a.o b.o -o good.so
  ld -r a.o b.o -o merged.o
  assert_all_kernels 8 good.so merged.o
  cc -s -shared a.o bad.o b.o -o bad.so
  assert_lost_kernel bad.so
}

@test "verify: checks the kernels of relocatable device code, with either driver" {
  local form llvm driver link
  for form in '19 --no-offload-new-driver' '19 --offload-new-driver' '22 --offload-new-driver'; do
    read -r llvm driver <<<"$form"
    kernels "$llvm" a.o -O2 -fgpu-rdc "$driver"
    kernels "$llvm" b.o -fgpu-rdc "$driver" -DLOSE_KERNEL
    link=("clang++-$llvm" "$driver" -fgpu-rdc --hip-link --offload-arch={gfx90a,gfx1030} -nogpulib -no-hip-rt -s -shared)
    "${link[@]}" a.o b.o -o both.so
    "${link[@]}" b.o -o bad.so
    assert_all_kernels 4 a.o
    assert_lost_kernel b.o bad.so
    # The device link takes the template from a.o, so nothing is missing.
    verify 0 --json --arch gfx90a,gfx1030 both.so
    assert_json '.files[0].kernels >= 7' true
  done
}

@test "verify: finds all the kernels of rocPRIM code" {
  fixture scan.hip
  use_toolchain opt19
  bare hipcc -std=c++17 --offload-arch=gfx90a -O1 -fPIC -shared -s scan.hip -o scan.so
  objcopy --dump-section .hip_fatbin=scan.hipfb scan.so
  clang-offload-bundler-22 --unbundle --type=o --targets=hipv4-amdgcn-amd-amdhsa--gfx90a --input=scan.hipfb --output=scan.co
  verify 0 --json --arch gfx90a scan.so
  assert_json '.files[0].kernels' "$(llvm-nm-22 --dynamic scan.co | grep -c '\.kd$')"
}

@test "verify: reports a library whose link dropped device code, also among good ones" {
  local llvm library
  kernels 22 whole.o
  mkdir pkg && cc -shared whole.o -o pkg/good.so
  for llvm in 19 22; do
    kernels $llvm rdc.o -fgpu-rdc --offload-new-driver
    g++ -s -shared rdc.o -o dropped.so
    g++ -s -shared rdc.o whole.o -o partly.so
    g++ -s -shared rdc.o -o collected.so -Wl,--gc-sections
    objcopy --wildcard --remove-section='*offload*' collected.so
    for library in dropped.so partly.so collected.so; do
      cp $library pkg/bad.so
      zip -qr pkg.whl pkg
      verify 1 --json --arch gfx90a pkg.whl
      assert_json '[.files[] | [.path, .faults[].kind]] | sort' '[["pkg.whl/pkg/bad.so","not-linked"],["pkg.whl/pkg/good.so"]]'
      rm pkg.whl
    done
  done
  verify 1 dropped.so
  assert_line --partial 'its link dropped device code'
}

@test "verify: host code that only calls the runtime has lost nothing" {
  kernels 19 pkg.o
  mkdir pkg && cc -shared pkg.o -o pkg/kernels.so
  echo 'int hipLaunchKernel(), __hipPushCallConfiguration(); int f(void) { return __hipPushCallConfiguration() + hipLaunchKernel(); }' |
    cc -shared -fPIC -x c - -o pkg/caller.so
  objcopy --only-keep-debug pkg/kernels.so pkg/kernels.debug
  verify 0 --arch gfx90a pkg
  assert_output 'ok    pkg/kernels.so: gfx90a, gfx1030'
}
