load ../helper

@test "host-hardening: -fcf-protection builds on every toolchain, and the host keeps IBT" {
  fixture tiny.hip
  for toolchain in debian12 forky opt19 opt22; do
    use_toolchain $toolchain
    cures host-hardening cf-protection hipcc --offload-arch=gfx90a -fcf-protection -c tiny.hip
    run -0 readelf --notes tiny.o
    assert_output --partial 'IBT, SHSTK'
    assert_archs tiny.o gfx90a
  done
}

@test "host-hardening: the stack protector that crashes clang 15 stays on the host" {
  fixture stack_arrays.hip
  cures host-hardening 'error in backend' hipcc --offload-arch=gfx90a -fstack-protector-strong -c stack_arrays.hip
  run -0 nm stack_arrays.o
  assert_output --partial 'U __stack_chk_fail'
}

@test "host-hardening: each flag that the device pass rejects reaches the host pass alone" {
  use_toolchain opt22
  fixture tiny.hip
  for flag in -fcf-protection=branch -fzero-call-used-regs=used-gpr -mfunction-return=thunk-extern -mfpmath=sse \
    -mstack-protector-guard=global -mtls-dialect=gnu2 -fpatchable-function-entry=2 -fsplit-machine-functions \
    -fbasic-block-sections=all; do
    cures host-hardening error: hipcc --offload-arch=gfx90a -nogpuinc -nogpulib $flag -c tiny.hip
    maps $flag "-Xarch_host $flag"
  done
}

@test "host-hardening: Fedora's flags build and link with relocatable device code" {
  use_toolchain forky
  fixture tiny.hip main.cpp
  local flags=(-O2 -fexceptions -g -grecord-gcc-switches -pipe -Wall '-Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=3'
    -fstack-protector-strong -m64 -march=x86-64 -mtune=generic -fasynchronous-unwind-tables
    -fstack-clash-protection -fcf-protection -mtls-dialect=gnu2 -fno-omit-frame-pointer
    -mno-omit-leaf-frame-pointer --offload-arch=gfx90a -fgpu-rdc)
  cures host-hardening -mtls-dialect hipcc "${flags[@]}" -c tiny.hip
  bare c++ -c main.cpp
  cures host-hardening -mtls-dialect hipcc "${flags[@]}" tiny.o main.o -o app
  assert_archs app gfx90a
}

@test "host-hardening: a C file on the same line keeps the flag" {
  use_toolchain opt19
  fixture tiny.hip
  write plain.c 'int plain(void) { return 1; }'
  cures host-hardening cf-protection hipcc --offload-arch=gfx90a -fcf-protection -c plain.c tiny.hip
  run -0 readelf --notes plain.o
  assert_output --partial IBT
}

@test "host-hardening: finds the flag in a response file, hipcc's variable and -Xcompiler" {
  fixture tiny.hip
  write flags -fcf-protection
  for hiding in 'hipcc @flags' 'HIPCC_COMPILE_FLAGS_APPEND=-fcf-protection hipcc' 'hipcc -Xcompiler=-fcf-protection'; do
    rm -f tiny.o
    shimmed sh -c "$hiding --offload-arch=gfx90a -c tiny.hip"
    run -0 readelf --notes tiny.o
    assert_output --partial IBT
  done
}
