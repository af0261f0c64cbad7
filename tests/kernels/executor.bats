load ../helper

# fails_with TEXT INSTRUCTION...: a kernel of these instructions fails in the executor, which says TEXT.
fails_with() {
  write k.ll 'target triple = "amdgcn-amd-amdhsa"' \
    '@shared = addrspace(3) global i32 poison' 'declare void @elsewhere()' \
    'define amdgpu_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {' "${@:2}" '}'
  write table.txt 'k 0 cdcdcdcd*128'
  run -1 compare_kernels k.ll ./table.txt --step-limit=1000
  assert_line --index 0 --partial "$1"
}

@test "executor: each kind of failure has a name" {
  fails_with 'k: trap: llvm.trap (in k, block 0,0,0' 'call void @llvm.trap()' 'ret void'
  fails_with 'k: hang: a wavefront has not ended after 1000 instructions' 'br label %again' 'again: br label %again'
  fails_with 'k: unsupported: %id = call i64 @llvm.amdgcn.dispatch.id()' '%id = call i64 @llvm.amdgcn.dispatch.id()' 'ret void'
  fails_with 'k: unsupported: call void @elsewhere()' 'call void @elsewhere()' 'ret void'
  fails_with 'k: unsupported: call void asm "s_nop 0"' 'call void asm "s_nop 0", ""()' 'ret void'
  fails_with 'k: bad address: 8 bytes at 0x' '%p = getelementptr i32, ptr addrspace(1) %out, i32 8191' \
    'store i64 0, ptr addrspace(1) %p' 'ret void'
  fails_with 'k: bad address: 4 bytes at 256 of shared memory' '%p = getelementptr i32, ptr addrspace(3) @shared, i32 64' \
    'store i32 0, ptr addrspace(3) %p' 'ret void'
  fails_with 'k: wrong: 1 words differ; row 0, word 0 is 7, not cdcdcdcd' 'store i32 7, ptr addrspace(1) %out' 'ret void'
  fails_with 'bad module: k.ll' 'no instruction'
}
