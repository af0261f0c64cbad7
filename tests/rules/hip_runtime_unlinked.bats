load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  echo 'int hipInit(unsigned); int main(void) { return hipInit(0); }' | cc -x c -c - -o main.o
}

@test "hip-runtime-unlinked: clang finds no HIP when it links" {
  cp -a "$TOOLCHAINS/opt19/rocm/lib/llvm/bin" .
  rm bin/clang++
  write bin/clang++ '#!/bin/sh' 'case " $* " in *" -c "*) ;; *) set -- --hip-path=/no/hip "$@" ;; esac' \
    'exec /usr/lib/llvm-19/bin/clang++ "$@"'
  chmod +x bin/clang++
  mount_over /opt/rocm/lib/llvm/bin bin
  cures hip-runtime-unlinked hipInit hipcc --offload-arch=gfx90a main.o -o app
  assert_regex "$(readelf -d app)" libamdhip64

  # A shared library links without an error.
  echo 'int hipInit(unsigned); int start(void) { return hipInit(0); }' | cc -x c -fPIC -c - -o start.o
  bare hipcc --offload-arch=gfx90a -shared start.o -o bare.so
  refute_regex "$(readelf -d bare.so)" libamdhip64
  shimmed hipcc --offload-arch=gfx90a -shared start.o -o cured.so
  assert_regex "$(readelf -d cured.so)" libamdhip64
}

@test "hip-runtime-unlinked: the library comes before the objects, and the linker drops unneeded ones" {
  cures hip-runtime-unlinked hipInit g++ -Wl,--as-needed -lamdhip64 main.o -o app
  assert_regex "$(readelf -d app)" libamdhip64
}

@test "hip-runtime-unlinked: not for a link that works, or one that wants no runtime" {
  builds_untouched g++ -Wl,--no-as-needed -lamdhip64 main.o -o app
  still_fails hipInit hipcc --offload-arch=gfx90a -no-hip-rt main.o -o app
  refute_fired hip-runtime-unlinked
}
