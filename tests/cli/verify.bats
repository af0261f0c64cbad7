load ../helper

@test "verify: catches the build that exits 0 with no code for the GPU" {
  fixture kernel.hip main.cpp
  bare hipcc kernel.hip main.cpp -o default 2>/dev/null
  verify 1 --arch gfx90a default
  assert_line 'FAIL  default: gfx803'
  assert_line --partial 'no code for gfx90a'
  HIPSHIM_ARCH=gfx90a,gfx1030 shimmed hipcc kernel.hip main.cpp -o cured
  verify 0 --arch gfx90a,gfx1030 cured
  assert_output 'ok    cured: gfx90a, gfx1030'
}

@test "verify: reads what the hipcc of every newer toolchain builds" {
  fixture kernel.hip
  for toolchain in forky opt19 opt22; do
    use_toolchain $toolchain
    shimmed hipcc --offload-arch=gfx942 --offload-compress -fPIC -shared kernel.hip -o $toolchain.so
    verify 0 --arch gfx942 $toolchain.so
    verify 1 --arch gfx90a $toolchain.so
  done
}

@test "verify: reads objects and bundles in each form that clang makes" {
  local form count=0
  for form in 15 '15 -fgpu-rdc' '15 --cuda-device-only' '15 -flto' '19 --offload-compress' \
    '19 --offload-compress --cuda-device-only' '19 -fgpu-rdc --offload-new-driver' 22 '22 --offload-compress' \
    '22 -fgpu-rdc' '22 -fgpu-rdc --offload-new-driver' '22 -fgpu-rdc -flto' '22 -flto=thin --offload-compress'; do
    read -r llvm flags <<<"$form"
    # shellcheck disable=SC2086 # several flags
    unit "$llvm" $((++count)).o gfx90a,gfx1030 $flags
    verify 0 --json --arch gfx1030,gfx90a $count.o
    assert_json '.files[0].relocatable' "$([[ $form == *rdc* ]] && echo true || echo false)"
    verify 1 --arch gfx90a,gfx1100 $count.o
    assert_line --partial 'no code for gfx1100'
  done
}

@test "verify: reads every header version of a compressed bundle, with zlib too" {
  for version in 2 3; do
    COMPRESSED_BUNDLE_FORMAT_VERSION=$version unit 22 v$version.hipfb gfx90a --offload-compress --cuda-device-only
    assert_equal "$(od -An -tu2 -j4 -N2 v$version.hipfb | xargs)" $version
  done
  { printf 'CCOB\1\0\1\0' && tail -c +13 v2.hipfb; } >v1.hipfb
  unit 22 plain.hipfb gfx90a --cuda-device-only
  python3 -c 'import struct, sys, zlib
plain = sys.stdin.buffer.read()
sys.stdout.buffer.write(b"CCOB" + struct.pack("<HHIQ", 1, 0, len(plain), 0) + zlib.compress(plain))' \
    <plain.hipfb >zlib.hipfb
  for name in v1 zlib; do clang-offload-bundler-22 --list --type=o --input=$name.hipfb | grep gfx90a; done
  verify 0 --arch gfx90a {v1,v2,v3,zlib}.hipfb
  verify 1 --json --arch gfx908 {v1,v2,v3,zlib}.hipfb
  assert_json '[.files[].status] | unique' '["lacking"]'
}

@test "verify: a library fails if one translation unit lacks the arch" {
  unit 19 a.o gfx90a,gfx1100
  unit 19 b.o gfx90a --offload-compress
  unit 22 c.o gfx90a,gfx1100 --offload-compress
  cc -shared a.o b.o c.o -o libmixed.so
  strip libmixed.so
  verify 0 --arch gfx90a libmixed.so
  verify 1 --arch gfx1100 libmixed.so
  assert_line 'FAIL  libmixed.so: gfx90a, gfx1100 (2 of 3 bundles)'
  assert_line --partial 'no code for gfx1100 in 1 of 3 bundles'
}

@test "verify: names the member of an archive that lacks the arch, in each kind of archive" {
  unit 19 a.o gfx90a,gfx1100
  unit 19 a_rather_long_member_name.o gfx90a
  host_object host.o
  ar rcs gnu.a ./*.o
  ar rcsT thin.a ./*.o
  llvm-ar-19 --format=bsd rcs bsd.a ./*.o
  mkdir elsewhere && cd elsewhere
  for archive in ../{gnu,thin,bsd}.a; do
    verify 0 --arch gfx90a "$archive"
    verify 1 --arch gfx1100 "$archive"
    assert_line --regexp 'in 1 of 2 bundles, first in (\./)?a_rather_long_member_name\.o$'
  done
}

@test "verify: features must fit every GPU that the id describes" {
  unit 19 any.o gfx90a
  unit 19 off.o gfx90a:xnack-
  unit 19 both.o gfx90a:xnack-,gfx90a:xnack+
  unit 19 ecc.o gfx90a:sramecc+:xnack-
  verify 0 --arch gfx90a:sramecc+:xnack- any.o off.o both.o ecc.o
  verify 0 --arch gfx90a:xnack+,gfx90a any.o both.o
  verify 1 --arch gfx90a:xnack+ off.o
  verify 1 --arch gfx90a:xnack-:sramecc- ecc.o
  verify 1 --arch gfx90a off.o
  assert_output --partial 'it has gfx90a:xnack-'
}

@test "verify: a generic target serves its own processors and no others" {
  unit 22 generic.o gfx9-generic,gfx10-3-generic,gfx11-generic,gfx9-4-generic
  verify 0 --arch gfx906,gfx1030,gfx1036,gfx1101,gfx1151,gfx942:xnack-,gfx950,gfx11-generic generic.o
  for arch in gfx908 gfx90a gfx1010 gfx1200; do verify 1 --arch $arch generic.o; done
  unit 22 exact.o gfx1100
  verify 1 --arch gfx11-generic exact.o
  verify 1 --arch gfx1101 exact.o
}

@test "verify: a bare code object's target comes from its header" {
  code_object any.co gfx90a 'kernel void k() {}'
  code_object on.hsaco gfx90a:xnack+ 'kernel void k() {}'
  code_object generic.co gfx11-generic 'kernel void k() {}' -mcode-object-version=6 2>/dev/null
  clang-15 -target amdgcn-amd-amdhsa -mcpu=gfx906:sramecc+:xnack- -mcode-object-version=3 -nogpulib -x cl - \
    -c -o v3.o <<<'kernel void k() {}'
  verify 0 any.co on.hsaco generic.co v3.o
  assert_output - <<'END'
any.co: gfx90a
on.hsaco: gfx90a:xnack+
generic.co: gfx11-generic
v3.o: gfx906:sramecc+:xnack- [relocatable]
END
  verify 0 --arch gfx90a:xnack+ any.co on.hsaco
  verify 1 --arch gfx90a:xnack- on.hsaco
}

@test "verify: reports the undefined symbols that stop a code object from loading" {
  device_object 15 gfx906 tvm.o
  ld.lld-15 -shared tvm.o -o tvm.co
  verify 1 --arch gfx906 tvm.co
  assert_line --partial 'gfx906: undefined symbol __oclc_ABI_version'
  verify 1 tvm.co
  verify 0 --arch gfx906 tvm.o
  shimmed ld.lld-15 -shared tvm.o -o cured.co
  verify 0 --arch gfx906 cured.co

  code_object weak.co gfx906 'extern global int maybe __attribute__((weak)); kernel void k(global int *p) { *p = maybe; }' \
    -cl-std=CL2.0
  verify 1 --json --arch gfx906 weak.co
  assert_json '.files[0].faults[0] | [.kind, .symbol]' '["undefined-symbol","maybe"]'
}

@test "verify: an undefined name that nothing refers to stops no load, unless it is a variable's" {
  for type in notype object; do
    printf '%s\n' '.globl histogram' ".type histogram, @$type" |
      llvm-mc-19 -triple=amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj -o $type.o
    ld.lld-19 -shared $type.o -o $type.co
    llvm-readelf-19 --dyn-syms $type.co | grep 'UND histogram'
  done
  verify 0 --arch gfx906 notype.co
  verify 1 --arch gfx906 object.co
}

@test "verify: a fault counts only in code that a wanted GPU would load" {
  code_object good.co gfx90a 'kernel void k() {}'
  code_object bad.co gfx1030 'void gone(void); kernel void k() { gone(); }'
  bundle both.hipfb gfx90a=good.co gfx1030=bad.co
  verify 0 --arch gfx90a both.hipfb
  assert_line --partial 'gfx1030: undefined symbol gone (not asked for)'
  verify 1 --arch gfx90a,gfx1030 both.hipfb
}

@test "verify: reports an ABI constant that contradicts the header" {
  local llvm right wrong
  for case in '15 400 500' '19 500 400' '22 600 400'; do
    read -r llvm right wrong <<<"$case"
    device_object "$llvm" gfx906 k.o
    for value in "$right" "$wrong"; do
      printf '%s\n' .rodata '.globl __oclc_ABI_version' '.hidden __oclc_ABI_version' \
        '.size __oclc_ABI_version, 4' "__oclc_ABI_version: .long $value" |
        "llvm-mc-$llvm" -triple=amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj -o constant.o
      "ld.lld-$llvm" -shared k.o constant.o -o "$value.co"
      assert_constant "$value.co" __oclc_ABI_version "$value"
    done
    verify 0 --arch gfx906 "$right.co"
    verify 1 --arch gfx906 "$wrong.co"
    assert_line --partial "__oclc_ABI_version is $wrong, but code object v${right:0:1} needs $right"
  done
  ld.lld-22 -shared k.o --defsym=__oclc_ABI_version=600 -o address.co
  verify 1 --arch gfx906 address.co
  assert_line --partial '__oclc_ABI_version has no value'
}

@test "verify: an entry's label alone proves nothing" {
  code_object other.co gfx906 'kernel void k() {}'
  code_object on.co gfx90a:xnack+ 'kernel void k() {}'
  bundle empty.hipfb gfx90a=/dev/null
  bundle mislabelled.hipfb gfx90a=other.co
  bundle narrower.hipfb gfx90a=on.co
  bundle host.hipfb
  verify 1 --json --arch gfx90a {empty,mislabelled,narrower,host}.hipfb
  assert_json '[.files[] | [.status, .faults[].kind]]' \
    '[["lacking","empty-entry"],["lacking","wrong-target"],["lacking"],["lacking"]]'
  verify 1 --arch gfx906 mislabelled.hipfb
}

@test "verify: relocatable device code that no device link took is a fault" {
  unit 15 rdc.o gfx90a -fgpu-rdc
  unit 19 whole.o gfx90a
  cc -shared rdc.o whole.o -o libunlinked.so
  verify 1 --arch gfx90a libunlinked.so
  assert_line --partial 'need a link with -fgpu-rdc --hip-link'

  unit 19 rdc19.o gfx90a -fgpu-rdc
  clang++-19 -fgpu-rdc --hip-link --offload-arch=gfx90a -nogpulib -no-hip-rt -shared rdc19.o -o liblinked.so
  verify 0 --arch gfx90a liblinked.so
  assert_output 'ok    liblinked.so: gfx90a'

  objcopy --dump-section __CLANG_OFFLOAD_BUNDLE__hip-amdgcn-amd-amdhsa--gfx90a=code.bc rdc19.o
  bundle bitcode.hipfb gfx90a=code.bc
  objcopy --update-section .hip_fatbin=bitcode.hipfb whole.o
  verify 1 --arch gfx90a whole.o
  assert_line --partial 'the code is not linked'
}

@test "verify: what holds no device code at all is a lack" {
  host_object host.o
  ar rcs host.a host.o
  mkdir folder empty && cp host.o folder && zip -qr host.whl folder
  for path in host.o host.a host.whl folder empty /bin/ls; do
    verify 1 --arch gfx90a $path
    assert_line "FAIL  $path: no device code"
    verify 0 $path
  done
}

@test "verify: --arch takes a list as people type it, and refuses what is no list" {
  unit 19 k.o gfx90a,gfx1030
  verify 0 --json --arch $' GFX90A;gfx1030\r' --arch=gfx90a k.o
  assert_json .archs '["gfx90a","gfx1030"]'
  verify 1 --arch gfx1100 --arch gfx90a k.o
  verify 2 --arch gxf90a k.o
  assert_output --partial "did you mean 'gfx90a'"
  verify 2 --arch '' k.o
  verify 2 --arch gfx1030:xnack+ k.o
  verify 2 --arch gfx90a
}

@test "verify: --arch native means the GPUs present" {
  unit 19 k.o gfx90a
  pretend_gpus 90010
  run -0 hipshim_in_toolchain verify --arch native k.o
  use_toolchain debian12
  pretend_gpus 110000
  run -1 hipshim_in_toolchain verify --arch native k.o
  assert_output --partial 'no code for gfx1100'
}

@test "verify: --json has the whole report, whatever a file is called" {
  unit 19 k.o gfx90a
  mv k.o $'a "b"\n\xff.o'
  verify 2 --json --arch gfx90a,gfx1100 $'a "b"\n\xff.o' missing
  assert_json '[.version, .status]' '[1,"unreadable"]'
  assert_json '.files[0] | [.path[:6], .status, .bundles, .targets, .missing[0].arch]' \
    '["a \"b\"\n","lacking",1,[{"id":"gfx90a","bundles":1}],"gfx1100"]'
  assert_json '.files[1].error' '"No such file or directory"'
  verify 0 ./*.o
  assert_output './a "b"\x0a\xff.o: gfx90a'
}

@test "verify: colour only on a terminal, and not with NO_COLOR" {
  unit 19 k.o gfx90a
  run -0 on_terminal hipshim verify --arch gfx90a k.o
  assert_output --partial $'\033[32mok'
  NO_COLOR=1 run -0 on_terminal hipshim verify --arch gfx90a k.o
  refute_output --partial $'\033'
}
