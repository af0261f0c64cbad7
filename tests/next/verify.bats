# hipshim verify on what the newest compilers make.
load ../helper

setup() {
  start_in_sandbox
  use_bed sid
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
