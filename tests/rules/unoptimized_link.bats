load ../helper

@test "unoptimized-link: LLVM 19 links unused device functions at -O0, and the kernel stays unoptimized" {
  use_toolchain opt19
  write t.hip 'struct dim3 { unsigned x, y, z; }; extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, long, void *);' \
    '__attribute__((device)) int callee(int x) { return x; }' '__attribute__((device)) int caller(int x) { return callee(x); }' \
    '__attribute__((global)) void kernel() { int unused = 0x12345; }'
  local common=(hipcc --offload-arch=gfx1100 -O0 -fgpu-rdc -fPIC)
  bare "${common[@]}" -nogpuinc -c t.hip
  cures unoptimized-link 'register usage analysis' "${common[@]}" --hip-link -shared t.o -o t.so
  llvm-objdump-22 --offloading t.so
  llvm-objdump-22 -d t.so.*gfx1100 >t.s
  assert_has t.s 0x12345
}
