load ../helper

# As AMD's clang compiles by default.
setup() {
  start_in_sandbox
  write main.c '#include <stdio.h>' 'static int n[9];' 'int main(int argc, char **argv) { printf("ran %d", n[argc]); }'
  cc -fno-pie -c main.c
}

assert_type() { assert_regex "$(readelf -h a.out)" "Type: +$1"; }

@test "default-pie: GCC links an archive with the HIP runtime, and the program runs" {
  ar rc libmain.a main.o
  cures default-pie 'when making a PIE object' g++ -L. -lmain -lamdhip64
  assert_type EXEC
  assert_equal "$(./a.out)" 'ran 0'
}

@test "default-pie: hipcc with lld" {
  use_toolchain opt19
  cures default-pie 'recompile with -fPIC' hipcc --offload-arch=gfx90a -fuse-ld=lld main.o
  assert_type EXEC
  assert_equal "$(bare ./a.out)" 'ran 0'
}

@test "default-pie: not for a link that asks for a PIE, a library, or one without ROCm" {
  still_fails 'recompile with -fPI' g++ -pie main.o -lamdhip64
  still_fails 'recompile with -fPI' g++ -Wl,-z,now,-pie main.o -lamdhip64
  still_fails 'recompile with -fPI' g++ -shared main.o -lamdhip64
  still_fails 'recompile with -fPI' g++ main.o
  assert_nothing_logged
}

@test "default-pie: a program stays a PIE if it does not need the object" {
  ar rc libmain.a main.o
  cc -g -fPIE -c main.c
  builds_untouched g++ main.o libmain.a -lamdhip64
  assert_type DYN
  for choice in -static -no-pie -specs=hardened-ld -Wl,-shared -r; do
    refute_regex "$(hipshim explain -- g++ $choice main.o libmain.a -lamdhip64)" default-pie
  done
  refute_regex "$(hipshim explain -- g++ main.o -lamdhip64)" default-pie
  assert_regex "$(hipshim explain -- g++ main.o libmain.a -lamdhip64)" default-pie
}
