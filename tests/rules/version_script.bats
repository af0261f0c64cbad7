load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  echo 'int kept, hidden;' | cc -fPIC -x c -c - -o lib.o
  write lib.map 'V1 { global: kept; left_out; local: *; };'
  LINK=(hipcc --offload-arch=gfx90a -shared -fuse-ld=lld lib.o -o lib.so)
}

assert_exports() { assert_equal "$(nm -D --defined-only lib.so | cut -d' ' -f3)" 'kept@@V1'; }

@test "version-script: the other symbols get their version, through hipcc and with lld itself" {
  cures version-script 'symbol not defined' "${LINK[@]}" -Xlinker --version-script -Xlinker lib.map
  assert_exports
  rm lib.so
  bare "$TEST_PREFIX/bin/hipshim" exec /opt/rocm/llvm/bin/ld.lld -shared lib.o --version-script=lib.map -o lib.so
  assert_exports
}

@test "version-script: not where the build asks for the check, or the script is right" {
  still_fails 'symbol not defined' "${LINK[@]}" -Wl,--no-undefined-version,--version-script=lib.map
  sed -i 's/left_out;//' lib.map
  builds_untouched "${LINK[@]}" -Wl,--version-script=lib.map
}
