# hipshim verify on what the newest compilers make.
load ../helper

setup() {
  start_in_sandbox
  use_toolchain sid
}

@test "verify: reads the offload packages of clang 23 and 24 in objects, archives and host bitcode" {
  fixture tiny.hip
  for llvm in 23 24; do
    compile=(bare "clang++-$llvm" -nogpuinc -nogpulib -fPIC --offload-arch={gfx90a,gfx11-generic} -c tiny.hip)
    "${compile[@]}" -o whole.o
    "${compile[@]}" -o rdc.o -fgpu-rdc
    "${compile[@]}" -o lto.o -fgpu-rdc -flto
    ar rcs rdc.a rdc.o
    bare "clang++-$llvm" -nogpulib -no-hip-rt --hip-link -fgpu-rdc -shared rdc.o -o linked.so
    verify 0 --json --arch gfx90a,gfx1101 whole.o rdc.o lto.o rdc.a linked.so
    assert_json '[.files[].relocatable]' '[false,true,true,true,false]'
    verify 1 --json --arch gfx942 whole.o rdc.o lto.o rdc.a linked.so
    assert_json '[.files[].status] | unique' '["lacking"]'
  done
}

@test "verify: reads compressed offload packages" {
  fixture tiny.hip
  bare clang++-24 -nogpuinc -nogpulib --offload-arch=gfx90a --cuda-device-only -emit-llvm -c tiny.hip -o k.bc
  for method in zstd zlib; do
    bare /usr/lib/llvm-24/bin/llvm-offload-binary --compress --compression-format=$method -o $method.bin \
      --image=file=k.bc,triple=amdgpu9.0a-amd-amdhsa,arch=gfx90a,kind=hip
    assert [ "$(stat -c %s $method.bin)" -lt "$(stat -c %s k.bc)" ]
    verify 0 --arch gfx90a $method.bin
    verify 1 --arch gfx942 $method.bin
  done
}

@test "verify: finds lost kernels and dropped device code with clang 23 and 24" {
  for llvm in 23 24; do
    kernels $llvm whole.o -O2 -DLOSE_KERNEL
    kernels $llvm good.o -O2 -fgpu-rdc
    kernels $llvm bad.o -fgpu-rdc -DLOSE_KERNEL
    cc -s -shared whole.o -o whole.so
    for name in good bad; do
      bare "clang++-$llvm" -nogpulib -no-hip-rt --hip-link -fgpu-rdc -s -shared $name.o -o $name.so
    done
    assert_all_kernels 4 good.o good.so
    assert_lost_kernel whole.o whole.so bad.o bad.so
    run -0 shimmed g++ -shared good.o -o dropped.so
    assert_output --partial 'this link drops the device code of good.o'
    verify 1 dropped.so
    assert_line --partial 'its link dropped device code'
  done
}
