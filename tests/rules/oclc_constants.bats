load ../helper

# reader_object OUT 'TYPE NAME' CLANG_OPTION...
reader_object() {
  write k.cl "extern constant $2;" "kernel void k(global int *p) { *p = ${2#* }; }"
  clang-19 -target amdgcn-amd-amdhsa -nogpulib -O1 -c k.cl -o "$1" "${@:3}"
}

@test "oclc-constants: the ISA version follows from the arch" {
  for row in gfx906=9006 gfx90a=9010 gfx1100=11000; do
    reader_object k.o 'int __oclc_ISA_version' -mcpu="${row%=*}"
    cures oclc-constants __oclc_ISA_version ld.lld-19 --no-undefined -shared k.o -o k.co
    assert_constant k.co __oclc_ISA_version "${row#*=}"
  done
}

@test "oclc-constants: the table agrees with every ISA library that ROCm ships" {
  use_toolchain forky
  for library in "$TOOLCHAINS"/opt22/rocm/amdgcn/bitcode/oclc_isa_version_*.bc; do
    name=${library##*_}
    shipped=$(llvm-dis-22 "$library" -o - | sed -n 's/^@__oclc_ISA_version.* i32 \([0-9]*\),.*/\1/p')
    ours=$(sed -n "/^\[gfx${name%.bc}\]/,/^$/s/^isa = //p" "$TOP/rules/arch/archs.ini")
    [[ ! $ours ]] || assert_equal "$name $ours" "$name $shipped"
    compared=$((${compared:-0} + ${#ours}))
  done
  ((compared > 100))
}

@test "oclc-constants: the wavefront size follows from the kernels" {
  for row in 'gfx90a 1' 'gfx1030 0' 'gfx1030 1 -mwavefrontsize64'; do
    read -r arch value option <<<"$row"
    reader_object k.o 'bool __oclc_wavefrontsize64' -mcpu="$arch" ${option:+"$option"}
    cures oclc-constants __oclc_wavefrontsize64 ld.lld-19 --no-undefined -shared k.o -o k.co
    assert_constant k.co __oclc_wavefrontsize64 "$value"
  done
}

@test "oclc-constants: mixed wavefront sizes and the math controls stay errors" {
  reader_object 32.o 'bool __oclc_wavefrontsize64' -mcpu=gfx1030
  reader_object 64.o 'bool __oclc_wavefrontsize64' -mcpu=gfx1030 -mwavefrontsize64 -Dk=other
  leaves_alone any ld.lld-19 --no-undefined -shared 32.o 64.o
  reader_object k.o 'bool __oclc_daz_opt' -mcpu=gfx90a
  run shimmed ld.lld-19 --no-undefined -shared k.o -o k.co
  assert_failure
  assert_output --partial __oclc_daz_opt
}
