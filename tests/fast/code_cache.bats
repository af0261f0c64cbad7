# shellcheck disable=SC2034 # lib/fast.bash reads the variables
load ../helper

setup() {
  start_in_sandbox
  use_small_compiles
  COMPILE[0]='clang++-22'
  CACHE=$HOME/.cache/hipshim
}

# stores COUNT ARG...: the result is the bare one, and adds this many entries. With 0, none is written again either.
stores() {
  local entries growth
  entries=$(cached_results) growth=$(cksum "$CACHE/growth" 2>&1 || true)
  same_as_bare t.hip "${@:2}"
  assert_equal "$(($(cached_results) - entries))" "$1"
  (($1 || !entries)) || assert_equal "$(cksum "$CACHE/growth")" "$growth"
}

@test "a pass is compiled again only if its IR has changed, and a hit has the bare warnings and dependencies" {
  echo 'void f() { int unused; }' >>t.hip
  stores 2 -Wall
  write new.h 'int declared();'
  echo '#include "new.h" // and a comment' >>h.h
  stores 0 -Wall
  assert_has fast.out '1 warning generated when compiling for gfx90a'
  assert_has fast.d new.h
  sed -i 's/n \* factor/n + factor/' t.hip
  stores 1 -Wall
  sed -i 's/on_device = factor/on_device = 7/' t.hip
  stores 1 -Wall
  echo 'int broken = ;' >>h.h
  stores 0 -Wall
  assert_has fast.out 'expected expression'
}

@test "a damaged or half-written entry is a miss, and the cache keeps its limit" {
  stores 2
  entries=("$CACHE"/code/*)
  truncate -s -9 "${entries[0]}"
  printf 'damage' | dd of="${entries[1]}" bs=1 seek=$(($(stat -c %s "${entries[1]}") - 200)) conv=notrunc status=none
  same_as_bare t.hip
  stores 0
  HIPSHIM_CACHE_SIZE=1k same_as_bare t.hip -DOTHER
  assert_equal "$(cached_results)" 0
}

@test "a warning of the back end comes back when its pragma goes" {
  local pragma='clang diagnostic ignored "-Wpass-failed"'
  for silencer in "#pragma $pragma" QUIET; do
    [[ $silencer != QUIET ]] || echo "#define QUIET _Pragma(\"${pragma//\"/\\\"}\")" >>h.h
    write t.hip '#include "h.h"' "$silencer" 'int step(int);' 'int loop(int n) {' \
      '#pragma clang loop vectorize(enable)' 'while (step(n)) n += step(n); return n; }'
    fast "${COMPILE[@]}" -cuid=same --cuda-host-only -c t.hip
    sed -i '2s/.*//' t.hip
    run -0 fast "${COMPILE[@]}" -cuid=same --cuda-host-only -c t.hip
    assert_output --partial 'loop not vectorized'
  done
}

# Both orders print as the same IR, but the optimizer meets the calls in the order in which they were made.
@test "definitions that change places give the bare object, also where clang cannot show that in its IR" {
  for clang in clang++-19 clang++-22; do
    COMPILE[0]=$clang
    write t.hip 'void a(), b(), (*table[])() = {a, b}; int x, p(int n) noexcept, q(int n) noexcept;' \
      'int p(int n) noexcept { return n + 1; } int q(int n) noexcept { return n * 3; }' \
      '[[gnu::noinline]] static int sum(int (*f)(int), int n) { int r = 0; while (n--) r += f(n) * f(r); return r; }' \
      'void a() { x = sum(p, x); }' 'void b() { x = sum(q, x); }'
    same_as_bare t.hip --cuda-host-only -O3 -mllvm -force-specialization
    mv bare.o first.o
    sed -i '4{h;d};5G' t.hip
    same_as_bare t.hip --cuda-host-only -O3 -mllvm -force-specialization
    run -1 cmp first.o bare.o
  done
}

@test "clang 24's link job is cached by its inputs, unless the assembler reads a file" {
  use_toolchain sid
  COMPILE[0]='clang++-24'
  stores 3
  echo 'int declared();' >>h.h
  stores 0
  write blob one
  printf '%s\n' '#ifdef __HIP_DEVICE_COMPILE__' 'asm(".section .rodata\n.IncBin \"blob\"\n.text");' '#endif' \
    '[[gnu::used]] __attribute__((device)) void f() { asm volatile(".IncBin \"blob\""); }' >>t.hip
  stores 0
  write blob two
  stores 0
}

@test "a link of relocatable code is cached by its inputs" {
  link=(clang++-19 --offload-arch=gfx90a -fgpu-rdc --hip-link -nogpulib -no-hip-rt -shared t.o)
  COMPILE[0]='clang++-19'
  for round in 1:2 1:2 2:3; do
    sed -i "s/factor = ./factor = ${round#*:}/" h.h
    bare "${COMPILE[@]}" -fgpu-rdc -fPIC -c t.hip
    bare "${link[@]}" -o bare.so
    fast "${link[@]}" -o fast.so
    cmp bare.so fast.so
    assert_equal "$(cached_results)" "${round%:*}"
  done
}

@test "options that have LLVM print its IR show the bare text" {
  stores 0 -O0
  stores 0 -mllvm -print-after=globaldce
  assert_has fast.out __CLANG_OFFLOAD_BUNDLE__
}
