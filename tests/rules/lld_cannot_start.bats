load ../helper

# Debian 12's lld needs libxml2.so.2, as AMD's does, and forky has only libxml2.so.16.
setup() {
  start_in_sandbox
  use_toolchain forky
  mkdir -p old/{bin,lib}
  cp /usr/lib/llvm-19/bin/lld old/bin
  ln -s lld old/bin/ld.lld
  cp /usr/lib/x86_64-linux-gnu/libLLVM.so.19.1 old/lib
  fixture tiny.hip
  COMPILE=(clang++-21 -x hip -nogpuinc -nogpulib --offload-arch=gfx90a --cuda-device-only "-B$PWD/old/bin" -c tiny.hip)
}

@test "lld-cannot-start: the compile gives the same code as with the old library" {
  cures lld-cannot-start 'libxml2.so.2: cannot open' "${COMPILE[@]}" -o k.co
  assert_archs k.co gfx90a
  mv k.co cured.co
  mkdir compat
  cp /usr/lib/x86_64-linux-gnu/lib{xml2.so.2,icuuc.so.72,icudata.so.72} compat
  LD_LIBRARY_PATH=$PWD/compat builds_untouched "${COMPILE[@]}" -o k.co
  cmp k.co cured.co
}

@test "lld-cannot-start: for lld that is called directly" {
  write f.c 'int f(void) { return 1; }'
  gcc -fPIC -c f.c
  fails_bare 'libxml2.so.2: cannot open' old/bin/ld.lld -shared f.o -o f.so
  bare "$TEST_PREFIX/bin/hipshim" exec -- old/bin/ld.lld -shared f.o -o f.so
  assert_fired lld-cannot-start
  assert_regex "$(nm -D f.so)" 'T f'
}
