# A precompiled header can change the order in which clang emits definitions.
# shellcheck disable=SC2034 # lib/fast.bash reads the variables
load ../helper

setup() {
  start_in_sandbox
  use_small_compiles
}

# program_with LINE...: a header of these lines numbers the variables a, b and c, and the program prints them.
program_with() {
  write h.h '#pragma once' 'inline int next() { static int n; return ++n; }' "$@"
  write t.hip '#include "h.h"' 'extern "C" int printf(const char *, ...);' 'int main() { printf("%d %d %d", a, b, c); }'
}

output_of() { c++ "$1" -lamdhip64 -o program && ./program; }

@test "start-up code keeps its order, which a precompiled header alone would change" {
  for first in 'namespace n { static int a = next(); } using n::a;' 'extern "C++" { static int a = next(); }' \
    'static int a; namespace n { __attribute__((constructor)) static void set() { a = next(); } }'; do
    if [[ $first == *constructor* ]]; then
      program_with "$first" 'static int b; __attribute__((constructor)) static void set() { b = next(); }' 'static int c = 3;'
    else
      program_with "$first" 'static int b = next();' 'static int c = next();'
    fi
    clang++-19 -x c++-header h.h -o h.pch -w
    clang++-19 -x c++ -include-pch h.pch -c t.hip -o precompiled.o
    refute [ "$(output_of precompiled.o)" = '1 2 3' ]
    for exact in on off; do
      hipshim cache --clear >/dev/null
      HIPSHIM_FAST_EXACT=$exact warm t.hip
      assert_equal "$(output_of t.o)" '1 2 3'
    done
  done
}

@test "a header whose start-up code stays in order is precompiled" {
  program_with 'static int a = next();' 'static int b = next();' 'static int c = next();'
  warm t.hip
  hits_in same_as_bare t.hip
  assert_equal "$HITS" 2
  assert_equal "$(output_of fast.o)" '1 2 3'
}

@test "a header's own definitions keep their places in the object" {
  write h.h '#pragma once' 'constexpr int factor = 2;' 'namespace n { int first() { return 1; } }' 'int second() { return 2; }'
  warm t.hip
  same_as_bare t.hip
}

@test "the initializer of <iostream> may move only where the optimizer leaves no trace of it" {
  write h.h '#pragma once' 'namespace std { struct Init { Init(); ~Init(); }; static Init __ioinit; }' \
    'int elsewhere();' 'int second() { return elsewhere(); }' 'constexpr int factor = 2;'
  for row in -O2=2 -O0=1 -fno-inline=1 -flto=1; do
    hipshim cache --clear >/dev/null
    warm t.hip "${row%=*}"
    same_as_bare t.hip "${row%=*}"
    assert_equal "${row%=*}=$(grep -ls '^F.*h\.h$' "$HOME"/.cache/hipshim/headers/*/manifest | wc -l)" "$row"
  done
}

use_real_headers() {
  use_bed forky
  COMPILE=(hipcc --offload-arch=gfx90a -fPIC)
  write t.hip '#include <hip/hip_runtime.h>' '#include <cassert>' '#include <stdexcept>' '#include <string>' \
    '__global__ void twice(float *p) { assert(p); p[threadIdx.x] *= 2; }' \
    'inline std::string label(int n) { return "tile " + std::to_string(n); }' \
    'std::string run(float *p, int n, std::string name) {' '  twice<<<1, n>>>(p);' \
    '  if (n > 64) throw std::runtime_error(label(n));' '  return name.insert(0, "kernel ") + " done";' '}'
}

@test "with HIP's and the C++ library's headers: optimized or not, relocatable, and with debug information" {
  use_real_headers
  for row in -O3=2 -O0=1 -fgpu-rdc=1 -g=0; do
    warm "$PWD/t.hip" "${row%=*}"
    hits_in same_as_bare "$PWD/t.hip" "${row%=*}"
    assert_equal "${row%=*}=$HITS" "$row"
  done
}

@test "device code that keeps the virtual call traps is the same" {
  use_real_headers
  write t.hip '#include <hip/hip_runtime.h>' '#include <cassert>' 'struct shape { __device__ shape(shape **p) { *p = this; }' \
    '  __device__ virtual int sides() = 0; };' \
    'struct square : shape { using shape::shape; __device__ int sides() override { return 4; } };' \
    '__global__ void make(shape **p) { assert(p); new square(p); }'
  warm t.hip -O1 -fno-inline
  same_as_bare t.hip -O1 -fno-inline
  assert_has bare.o __cxa_pure_virtual
}

named_symbols() { nm --format=just-symbols "$1" | grep -vE '^(\.L|GCC_except_table)' | sort; }

@test "HIPSHIM_FAST_EXACT=off precompiles both passes at -O0, and its headers serve no exact compile" {
  use_real_headers
  HIPSHIM_FAST_EXACT=off warm t.hip -O0
  HIPSHIM_FAST_EXACT=off hits_in compile_with fast t.hip -O0
  assert_equal "$HITS" 2
  mv t.o inexact.o
  hits_in same_as_bare t.hip -O0
  assert_equal "$HITS" 0
  diff <(named_symbols bare.o) <(named_symbols inexact.o)
  assert_archs inexact.o gfx90a
}

@test "what ccache keeps is exact even with HIPSHIM_FAST_EXACT=off" {
  export HIPSHIM_FAST_EXACT=off HIPSHIM_LAUNCHER=ccache CCACHE_DIR=$PWD/ccache
  write h.h '#pragma once' 'constexpr int factor = 2;' 'namespace n { int first() { return 1; } }' 'int second() { return 2; }'
  for edit in 1 2; do
    compile_with fast t.hip
    echo "int edit_$edit;" >>t.hip
  done
  same_as_bare t.hip
}
