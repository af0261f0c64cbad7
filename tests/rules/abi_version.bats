load ../helper

ERROR='undefined symbol: __oclc_ABI_version'

assert_abi() { assert_constant "$1" __oclc_ABI_version "$2"; }

# A module that stores the constant, so that its value shows in the code even where it is folded.
reader_bitcode() {
  write reader.ll 'target triple = "amdgcn-amd-amdhsa"' \
    'target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"' \
    '@__oclc_ABI_version = external addrspace(4) constant i32' \
    'define amdgpu_kernel void @k(ptr addrspace(1) %out) {' \
    '  %abi = load i32, ptr addrspace(4) @__oclc_ABI_version' '  store i32 %abi, ptr addrspace(1) %out' \
    '  ret void' '}' "${@:3}"
  "llvm-as-$1" reader.ll -o "$2"
}

assert_reads_own_version() {
  local wanted=$(($(code_object_version "$1") * 100))
  llvm-objdump-22 -d "$1" >code.s
  grep -q "v_mov_b32.*$(printf '0x%x' $wanted)" code.s || assert_abi "$1" $wanted
}

@test "abi-version: each code object version gets its own value, on every lld that takes it" {
  for row in '15 3 400 ld.lld-14 ld.lld-15' '15 4 400 ld.lld ld.lld-15 ld.lld-19 ld.lld-22' \
    '19 5 500 ld.lld-15 ld.lld-19 ld.lld-22' '22 6 600 ld.lld-19 ld.lld-22'; do
    read -r llvm version value linkers <<<"$row"
    device_object "$llvm" gfx90a k.o --amdhsa-code-object-version="$version"
    for lld in $linkers; do
      cures abi-version "$ERROR" "$lld" --no-undefined -shared k.o -o k.co
      assert_abi k.co "$value"
    done
  done
}

@test "abi-version: without --no-undefined the link passes bare, and could not load" {
  device_object 15 gfx1030 k.o
  bare ld.lld -shared k.o -o k.co
  assert_abi k.co undefined
  shimmed ld.lld -shared k.o -o k.co
  assert_abi k.co 400
}

@test "abi-version: keeps the object's xnack and sramecc modes" {
  device_object 19 gfx90a k.o -mattr=+xnack,-sramecc
  cures abi-version "$ERROR" lld-19 -flavor gnu --no-undefined -shared k.o -o k.co
  assert_equal "$(llvm-readelf-19 -h k.co | grep Flags)" "$(llvm-readelf-19 -h k.o | grep Flags)"
}

@test "abi-version: finds the need in archives, thin archives, -l and response files" {
  device_object 19 gfx908 k.o
  mkdir lib
  llvm-ar-19 rc lib/libk.a k.o
  llvm-ar-19 rcT lib/thin.a k.o
  printf -- '--whole-archive\r\n"lib/libk.a"\r\n' >inputs
  for inputs in '--whole-archive lib/libk.a' '--whole-archive lib/thin.a' '-L lib -u store_block_size -lk' \
    '--whole-archive --library-path=lib -l:libk.a' '-u store_block_size --start-lib k.o --end-lib' @inputs; do
    # shellcheck disable=SC2086 # several words
    cures abi-version "$ERROR" ld.lld-19 --no-undefined -shared $inputs -o k.co
    assert_abi k.co 500
  done
}

@test "abi-version: bitcode gets the version that its linker emits by default" {
  reader_bitcode 15 k.bc
  for row in 15=4 19=5 22=6; do
    cures abi-version "$ERROR" "ld.lld-${row%=*}" --no-undefined -shared -plugin-opt=mcpu=gfx90a k.bc -o k.co
    assert_equal "$(code_object_version k.co)" "${row#*=}"
    assert_reads_own_version k.co
  done
}

@test "abi-version: bitcode follows its module flag or the -mllvm option" {
  reader_bitcode 19 flagged.bc '!llvm.module.flags = !{!0}' '!0 = !{i32 1, !"amdhsa_code_object_version", i32 400}'
  cures abi-version "$ERROR" ld.lld-22 --no-undefined -shared -plugin-opt=mcpu=gfx90a flagged.bc -o k.co
  assert_equal "$(code_object_version k.co)" 4
  assert_reads_own_version k.co

  reader_bitcode 15 plain.bc
  for lld in ld.lld-15 ld.lld-22; do
    cures abi-version "$ERROR" $lld --no-undefined -shared -plugin-opt=mcpu=gfx90a plain.bc -o k.co \
      -mllvm --amdhsa-code-object-version=5
    assert_equal "$(code_object_version k.co)" 5
    assert_reads_own_version k.co
  done
}

@test "abi-version: a bitcode link gets the install's library, or an object where that lacks" {
  reader_bitcode 15 k.bc
  assert_regex "$(rewritten ld.lld-15 -shared -plugin-opt=mcpu=gfx90a k.bc)" " $DEVICE_LIBS/oclc_abi_version_400.bc$"
  assert_regex "$(rewritten ld.lld-22 -shared -plugin-opt=mcpu=gfx90a k.bc)" '/oclc_constants.o$'
}

@test "abi-version: clang as the driver of a device link" {
  device_object 19 gfx90a k.o
  cures abi-version "$ERROR" clang-19 --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib k.o -o k.co
  assert_abi k.co 500
}

@test "abi-version: mixed and unknown versions stay errors" {
  device_object 19 gfx90a v5.o
  device_object 19 gfx90a v4.o --amdhsa-code-object-version=4
  leaves_alone abi-version ld.lld-19 --no-undefined -shared -z muldefs v4.o v5.o
  run shimmed ld.lld-19 --no-undefined -shared -z muldefs v4.o v5.o
  assert_failure

  printf '\11' | dd of=v5.o bs=1 seek=8 conv=notrunc status=none
  leaves_alone any ld.lld-22 --no-undefined -shared v5.o
}

@test "abi-version: device functions are never linked in late" {
  write k.cl 'float __ocml_erfc_f32(float);' 'kernel void k(global float *p) { *p = __ocml_erfc_f32(*p); }'
  clang-19 -target amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -O1 -c k.cl
  run shimmed ld.lld-19 --no-undefined -shared k.o -o k.co
  assert_failure
  assert_output --partial __ocml_erfc_f32
  assert_nothing_logged
}

@test "abi-version: a link that has the constant, does not need it or is partial is left alone" {
  device_object 15 gfx906 k.o
  llvm-ar-15 rc unused.a k.o
  clang-15 -target amdgcn-amd-amdhsa -mcpu=gfx906 -nogpulib -c -x cl -o other.o - <<<'kernel void other() {}'
  leaves_alone any ld.lld-15 -shared k.o "$DEVICE_LIBS/oclc_abi_version_500.bc" -plugin-opt=mcpu=gfx906
  leaves_alone any ld.lld-15 -shared other.o unused.a
  leaves_alone any ld.lld-15 -r k.o
}

@test "abi-version: a host link is untouched, and only its first object is read" {
  write host.c 'extern int __oclc_ABI_version;' 'int get(void) { return __oclc_ABI_version; }'
  cc -fPIC -c host.c
  cp host.o second.o
  bare ld.lld -shared host.o -o bare.so
  shimmed ld.lld -shared host.o -o shimmed.so
  cmp bare.so shimmed.so
  HIPSHIM_DISABLE=rdc-host-link strace -o calls -e trace=file hipshim explain -- ld.lld -shared host.o second.o
  assert_has calls 'open.*"host.o"'
  refute_has calls '(open|stat).*"second.o"'
}
