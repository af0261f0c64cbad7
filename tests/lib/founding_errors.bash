# The two errors that hipshim began with, as a check that an install works.

# unlinked_kernel: k.o, built as TVM builds it, which leaves __oclc_ABI_version undefined.
unlinked_kernel() {
  fixture block_size.ll
  llvm-link-19 --suppress-warnings block_size.ll --only-needed /usr/lib/x86_64-linux-gnu/amdgcn/bitcode/ockl.bc |
    opt-19 -O3 -mcpu=gfx90a | llc-19 -mcpu=gfx90a -relocation-model=pic -filetype=obj -o k.o
}

# assert_link_cured WORD...: the link works in the present toolchain with WORD... before it.
assert_link_cured() {
  unlinked_kernel
  rm -f k.co
  bare "$@" ld.lld-19 --no-undefined -shared k.o -o k.co
  assert_constant k.co __oclc_ABI_version 500
}

# assert_atomics_cured WORD...: the same for rocPRIM on gfx950, in a toolchain with a new compiler.
assert_atomics_cured() {
  fixture wide_access.hip
  rm -f wide.s
  bare "$@" hipcc -std=c++17 --offload-arch=gfx950 --cuda-device-only -S wide_access.hip -o wide.s
  assert_has wide.s '_load_dwordx4 .* sc1'
}

# assert_cures_founding_errors HIPSHIM [TEST_TOOLCHAIN]
assert_cures_founding_errors() {
  use_toolchain debian12
  assert_link_cured "$1" run --
  use_toolchain "${2:-forky}"
  assert_atomics_cured "$1" run --
}
