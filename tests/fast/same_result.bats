# shellcheck disable=SC2016,SC2034 # the names stay text, and lib/fast.bash reads the variables
load ../helper

setup() {
  start_in_sandbox
  use_small_compiles
}

real_kernel() {
  write t.hip '#include <hip/hip_runtime.h>' '#include <hip/hip_fp16.h>' '#include <cassert>' '#include <vector>' \
    'template <class T> __global__ void scale(T *p, T by) { p[threadIdx.x] = p[threadIdx.x] * by; }' \
    'void run(std::vector<__half *> &all) { assert(all.size()); for (__half *p : all) scale<<<1, 64>>>(p, __half(2.f)); }'
}

@test "a real kernel is the same with precompiled headers, on each hipcc" {
  real_kernel
  COMPILE=(hipcc --offload-arch=gfx90a -O2)
  for bed in debian12 forky; do
    use_bed $bed
    warm t.hip
    hits_in same_as_bare t.hip
    assert_equal "$HITS" 2
    assert_archs fast.o gfx90a
  done
  is_precompiled /vector
}

@test "several archs, relocatable code and the new driver" {
  COMPILE[0]='clang++-22'
  for flags in --offload-arch=gfx1030 -fgpu-rdc '--offload-new-driver -fgpu-rdc' --cuda-device-only -Werror; do
    read -ra words <<<"$flags"
    warm "$PWD/t.hip" "${words[@]}"
    hits_in same_as_bare "$PWD/t.hip" "${words[@]}"
    ((HITS)) || fail "no precompiled header was used with $flags"
  done
}

@test "files that reach one header through headers of their own share it" {
  for name in a b c; do
    write $name.h "#ifndef OWN_$name" "#define OWN_$name" '// A comment.' '#include "h.h"' "int $name();" '#endif'
    write $name.hip "#include \"$name.h\"" "int $name() { return factor; }"
  done
  compile_with fast a.hip
  assert_equal "$(counted made)" 0
  compile_with fast b.hip
  hits_in same_as_bare c.hip
  assert_equal "$HITS $(counted made)" '2 2'
  is_precompiled h.h
}

@test "a shared header that looks at the file's own guard, or includes its own header, is not shared" {
  write h.h '#pragma once' '#ifdef OWN_c' 'constexpr int factor = 3;' '#else' 'constexpr int factor = 2;' '#endif' \
    '#include "d.h"' 'int later = second;'
  write d.h '#pragma once' '#include "h.h"' 'constexpr int second = 1;'
  write d.hip '#include "d.h"'
  for name in a b c; do
    write $name.h "#ifndef OWN_$name" "#define OWN_$name" '#include "h.h"' '#endif'
    write $name.hip "#include \"$name.h\"" "int $name() { return factor; }"
  done
  for name in a b c d; do same_as_bare $name.hip; done
  is_precompiled h.h
  assert_has fast.out 'undeclared identifier'
}

@test "the spelling of a header's path is kept, in __FILE__ and in the name of a lambda" {
  write h.h '#pragma once' 'inline const char *where() { return __FILE__; }' \
    'template <class F> const char *name(F) { return __PRETTY_FUNCTION__; }' \
    'template <class T> const char *lambda(T) { return name([] {}); }'
  write t.hip '#include "h.h"' 'const char *a() { return where(); }'
  write sub/t.hip '#include "../h.h"' 'const char *a() { return where(); }'
  write lambda.hip '#include "h.h"' '__attribute__((used)) const char *(*a)(int) = lambda<int>;'
  COMPILE[0]='clang++-22'
  for source in t.hip sub/t.hip "$PWD/sub/t.hip" "$PWD/./t.hip"; do
    warm "$source"
    hits_in same_as_bare "$source"
    assert_equal "$source $HITS" "$source 2"
  done
  same_as_bare lambda.hip
  assert_has fast.o 'lambda at ./h.h'
  warm t.hip -g
  same_as_bare t.hip -g
}

@test "headers that a precompiled one would change are not precompiled" {
  for line in 'const char *built = __DATE__;' 'const char *main_file = __BASE_FILE__;' 'int level = __INCLUDE_LEVEL__;' \
    'static __attribute__((device)) int count; inline void *address() { return &count; }' '#warning from the header'; do
    hipshim cache --clear >/dev/null
    write h.h '#pragma once' 'constexpr int factor = 2;' "$line"
    warm t.hip
    same_as_bare t.hip
    ! is_precompiled h.h || fail "it was precompiled with: $line"
  done
}

@test "a constant table whose address the host takes is the same when precompiled" {
  echo 'static const __attribute__((device)) int table[] = {1, 2}; inline const void *address() { return table; }' >>h.h
  echo 'const void *use() { return address(); }' >>t.hip
  for clang in clang++-{15,19,22}; do
    COMPILE[0]=$clang
    warm t.hip
    hits_in same_as_bare t.hip
    assert_equal "$clang $HITS" "$clang 2"
  done
}

@test "a header without a guard is read as often as without fast mode" {
  write h.h '#ifdef SEEN' '#undef factor' '#define factor 3' '#else' '#define SEEN' '#define factor 2' '#endif'
  warm t.hip
  same_as_bare t.hip
  run ! is_precompiled h.h
}

@test "the includes before an unsuitable header are precompiled at once, however many follow it" {
  for unsuitable in 'extern int unguarded;' $'#pragma once\n__attribute__((device)) int variable;'; do
    rm -rf "$HOME/.cache/hipshim/headers"
    write unsuitable.h "$unsuitable"
    write first.h '#pragma once' 'constexpr int first = 1;'
    write t.hip '#include "first.h"' '#include "h.h"' '#include "unsuitable.h"'
    for n in {1..20}; do
      write "later$n.h" '#pragma once' "constexpr int later$n = $n;"
      echo "#include \"later$n.h\"" >>t.hip
    done
    warm t.hip
    is_precompiled h.h
    run ! is_precompiled unsuitable.h
    hits_in same_as_bare t.hip
    assert_equal "$HITS" 2
  done
}

@test "__COUNTER__ goes on from where the header left it" {
  write h.h '#pragma once' 'constexpr int first = __COUNTER__, second = __COUNTER__;' '#define factor __COUNTER__'
  warm t.hip
  hits_in same_as_bare t.hip
  assert_equal "$HITS" 2
}

@test "an overload that the source declares after the header's template is still found" {
  export HIPSHIM_FAST_EXACT=off
  write h.h '#pragma once' 'struct own {};' 'template <class T> int pick(T) { return 1; }' \
    'template <class T> int call(T value) { return pick(value); }' 'inline int use() { return call(own()); }'
  write t.hip '#include "h.h"' 'int pick(own) { return 2; }' 'int result() { return use(); }'
  warm t.hip
  hits_in same_as_bare t.hip
  assert_equal "$HITS" 2
}

@test "warnings and errors are the same, in the same order" {
  COMPILE+=(--offload-arch=gfx1030 -Wall --param=unused=1)
  echo 'template <class T> void idle() { T unused; } static void never() {}' >>h.h
  for line in 'void f() { int unused; }' 'template void idle<int>();' 'int broken = ;'; do
    write t.hip '#include "h.h"' "$line"
    warm t.hip || true
    same_as_bare t.hip
    assert_has fast.out 'argument unused'
    assert_has fast.out 'generated when compiling for gfx1030'
  done
}

# The source begins with FIRST_LINES, and gets a warning from a template two headers further down.
warn_from_header() {
  rm -rf "$HOME/.cache/hipshim/headers"
  write deep.h '#pragma once' 'template <class T> int past_end(T) { int two[2] = {}; return two[sizeof(T)]; }'
  write shared.h '#pragma once' '' '#include "deep.h"'
  write own.h '/* two' 'lines */' '#pragma once' '#include "h.h"' '' '#include "shared.h"' 'extern int unguarded;'
  printf '%b\n' "$1" 'int host() { return past_end(1); }' >t.hip
  warm "$PWD/t.hip" "${@:2}"
  hits_in same_as_bare "$PWD/t.hip" "${@:2}"
}

@test "a warning inside a precompiled header has the bare include stack, and its pass runs once" {
  for compiler in clang++-15 clang++-19 clang++-22; do
    COMPILE[0]=$compiler
    for opening in '#include "shared.h"' '\n// why\n#include "h.h"\r\n\r\n#include "shared.h"' '\n#include "own.h"'; do
      warn_from_header "$opening"
      assert_has fast.out 'In file included from .*/shared.h:3:'
      assert_equal "$HITS" 2
    done
  done
  # Later clangs colour the quoted code only without a precompiled header.
  COMPILE[0]='clang++-15'
  warn_from_header '#include "own.h"' -fcolor-diagnostics
  assert_equal "$HITS" 2
}

@test "a warning inside a header that the source's own header includes keeps that header in its stack" {
  warn_from_header '#include "own.h"'
  write other.h '#pragma once' '' '' '' '' '' '' '#include "h.h"' '#include "shared.h"' 'int other;'
  write t.hip '' '#include "other.h"' 'int host() { return past_end(1); }'
  for _ in 1 2; do
    sed -i '1i // moved down' t.hip
    warm "$PWD/t.hip"
    hits_in same_as_bare "$PWD/t.hip"
    assert_has fast.out 'In file included from .*/other.h:9:'
    assert_equal "$HITS" 2
  done
}

@test "an include stack that is in doubt comes from the compiler itself" {
  for opening in '#include \\\n"shared.h"' '\r\r\n#include "shared.h"' '#include /*\n*/ "shared.h"'; do
    warn_from_header "$opening"
    assert_has fast.out 'past the end'
  done
  for flag in -fdiagnostics-absolute-paths -fno-show-source-location; do
    warn_from_header '#include "own.h"' -Xclang $flag
    assert_has fast.out 'past the end'
  done
}

@test "a header that is included twice is precompiled whole, and nothing is made that cannot be used" {
  write shared.h '#pragma once' '#include <stddef.h>' '#include <stdint.h>' 'constexpr int shared = 1;'
  write unguarded.h '#include "shared.h"' 'extern int unguarded;'
  write t.hip '#include "shared.h"' '#include "unguarded.h"'
  warm t.hip
  hits_in same_as_bare t.hip
  assert_equal "$HITS" 2
  assert_equal "$(find "$HOME/.cache/hipshim/headers" -name header.pch | wc -l)" 2
}

@test "dependency files: system headers, phony targets and names that need escapes" {
  write 'odd $dir #1/odd.h' '#pragma once' '#include <stddef.h>'
  sed -i '1i #include <odd.h>' t.hip
  warm t.hip -I'odd $dir #1'
  for DEPENDENCIES in -MD -MMD; do
    hits_in same_as_bare t.hip -I'odd $dir #1' -MP -MT 'other target'
    assert_equal "$HITS" 2
  done
  refute_has fast.d stddef
}

@test "a link of relocatable code for two archs, with either driver" {
  fixture rdc
  use_bed forky
  for driver in --no-offload-new-driver --offload-new-driver; do
    link=(hipcc --offload-arch={gfx90a,gfx1030} -fgpu-rdc "$driver" -fPIC -shared)
    bare "${link[@]}" -c rdc/call{er,ee}.hip
    bare "${link[@]}" call{er,ee}.o -o bare
    fast "${link[@]}" call{er,ee}.o -o fast
    cmp bare fast
    HIPSHIM_FAST=on run -0 hipshim_in_bed explain -- "${link[@]}" call{er,ee}.o
    assert_line 'Fast mode runs these jobs; --json shows their arguments:'
  done
}

@test "without -cuid the object is the same each time" {
  for round in 1 2 3; do fast "${COMPILE[@]}" -c t.hip && cp t.o $round.o; done
  cmp 1.o 2.o
  cmp 1.o 3.o
  assert_equal "$(counted hits)" 2
}

@test "what fast mode does not understand runs the ordinary way" {
  write wrapper/clang++ '#!/bin/sh' 'clang++-19 "$@" && touch wrapped'
  chmod +x wrapper/clang++
  fast wrapper/clang++ "${COMPILE[@]:1}" -c t.hip
  assert [ -e wrapped ]
  fast "${COMPILE[@]}" -save-temps -c t.hip
  assert [ -s t-hip-amdgcn-amd-amdhsa-gfx90a.s ]
  fast "${COMPILE[@]}" -grecord-command-line -g -c t.hip
  refute_has t.o '###'
  HIPSHIM_FAST=on run -0 hipshim explain -- "${COMPILE[@]}" -save-temps -c t.hip
  assert_line 'Fast mode leaves it to the compiler: fast mode does not handle -save-temps.'
  assert_equal "$(counted misses)" 0
}

@test "run --fast and the PATH prefix reach it, and audit mode does not use it" {
  hipshim run --fast -- "${COMPILE[@]}" -c t.hip
  assert_equal "$(counted misses)" 2
  fixture tiny.hip
  HIPSHIM_FAST=on with_path hipcc --offload-arch=gfx90a -c tiny.hip
  assert_equal "$(counted misses)" 4
  HIPSHIM_MODE=audit fast "${COMPILE[@]}" -c t.hip
  assert_equal "$(counted misses)" 4
}

@test "an attached ROCm's hipcc and clang use it, and give the objects of the ROCm as it was" {
  use_bed opt22
  amd_shaped_rocm rocm
  export ROCM_PATH=$PWD/rocm HIP_CLANG_PATH=$PWD/rocm/llvm/bin
  for tool in bin/hipcc llvm/bin/clang++; do
    COMPILE[0]=$ROCM_PATH/$tool
    compile_with bare t.hip
    mv t.o bare.o
    bare hipshim attach
    for _ in 1 2 3; do HIPSHIM_FAST=on hits_in compile_with bare t.hip; done
    bare hipshim detach
    assert_equal "$tool $HITS" "$tool 2"
    cmp t.o bare.o
  done
}
