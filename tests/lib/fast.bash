# Comparing fast mode with the bare compiler.

# A suite sets COMPILE to the command without its source and outputs.
fast() { HIPSHIM_FAST=on bare "$TEST_PREFIX/bin/hipshim" exec "$@"; }

compile_with() { "$1" "${COMPILE[@]}" -MD -MF t.d -c "${@:2}" -o t.o; }

cached_results() { find "$HOME/.cache/hipshim/code" -type f 2>/dev/null | wc -l; }

listed_files() { sed 's/\\$//' "$1" | xargs -n 1 | sort -u; }

# same_as_bare ARG...: the object, the dependencies, the messages and the exit status are the bare compiler's.
same_as_bare() {
  local way
  for way in bare fast; do
    rm -f t.o t.d $way.{o,d}
    compile_with $way "$@" >$way.out 2>&1 || echo "exit status $?" >>$way.out
    [[ ! -e t.o ]] || { mv t.o $way.o && listed_files t.d >$way.d; }
  done
  diff bare.out fast.out || fail "the messages differ for: $*"
  [[ -e bare.o || -e fast.o ]] || return 0
  cmp bare.o fast.o || fail "the objects differ for: $*"
  diff bare.d fast.d || fail "the dependencies differ for: $*"
}

# Without HIP's headers a pass takes a few hundredths of a second.
use_small_compiles() {
  COMPILE=(clang++-19 --offload-arch=gfx90a -nogpuinc -nogpulib -O2)
  write h.h '#pragma once' 'constexpr int factor = 2;'
  write t.hip '#include "h.h"' 'int host(int n) { return n * factor; }' \
    '__attribute__((device)) int on_device = factor;'
}
