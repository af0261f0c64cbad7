# shellcheck disable=SC2016,SC2034 # the names stay text, and lib/fast.bash reads the variables
load ../helper

setup() {
  start_in_sandbox
  use_small_compiles
}

# changes_result COMMAND -- ARG...: after COMMAND the compile gives another object, and that is the bare one.
changes_result() {
  warm "${@:3}"
  hits_in same_as_bare "${@:3}"
  assert_equal "$HITS" 2
  mv bare.o before.o
  eval "$1"
  same_as_bare "${@:3}"
  ! cmp -s before.o bare.o || fail "the test changed nothing"
}

@test "an edit that keeps the size and the time" {
  touch -d 2020-01-01 h.h
  changes_result 'sed s/2/3/ h.h >edited && cat edited >h.h && touch -d 2020-01-01 h.h' -- t.hip
}

@test "a header that is only touched stays precompiled" {
  warm t.hip
  touch -d 2020-01-01 h.h
  hits_in same_as_bare t.hip
  assert_equal "$HITS" 2
}

@test "a new header earlier on the search path, also in a folder that did not exist" {
  mkdir first second
  mv h.h second
  changes_result 'sed s/2/3/ second/h.h >first/h.h' -- t.hip -Izeroth -Ifirst -Isecond
  hipshim cache --clear >/dev/null
  changes_result 'mkdir zeroth && sed s/2/4/ second/h.h >zeroth/h.h' -- t.hip -Izeroth -Ifirst -Isecond
}

@test "a new header beside the one that includes it" {
  write lib/outer.h '#pragma once' '#include "sub/h.h"'
  mkdir -p far/sub lib/sub
  mv h.h far/sub
  sed -i 's/"h.h"/<outer.h>/' t.hip
  warm t.hip -Ilib -Ifar
  changes_result 'sed s/2/3/ far/sub/h.h >lib/sub/h.h' -- t.hip -Ilib -Ifar
}

@test "__has_include, also through a macro, when the header comes and when it goes" {
  mkdir lib
  for test in '__has_include(<extra.h>)' 'HAS(<extra.h>)' '__has_include(NAME)' '__has_include("lib/extra.h")'; do
    hipshim cache --clear >/dev/null
    write h.h '#pragma once' '#define HAS(name) __has_include(name)' '#define NAME <extra.h>' "#if $test" \
      '#define factor 3' '#else' '#define factor 2' '#endif'
    changes_result 'touch lib/extra.h' -- t.hip -Ilib
    hipshim cache --clear >/dev/null
    changes_result 'rm lib/extra.h' -- t.hip -Ilib
  done
}

@test "a changed variable or macro" {
  write one/h.h '#pragma once' 'constexpr int factor = 2 + EXTRA;'
  write two/h.h '#pragma once' 'constexpr int factor = 5 + EXTRA;'
  rm h.h
  export CPATH=$PWD/one
  changes_result 'CPATH=$PWD/two' -- t.hip -DEXTRA=0
  same_as_bare t.hip -DEXTRA=1
}

@test "a link that is pointed at another folder" {
  mkdir one two
  sed s/2/3/ h.h >two/h.h
  mv h.h one
  ln -s one current
  changes_result 'ln -sfn two current' -- t.hip -Icurrent
}

@test "a toolchain upgraded in place" {
  mkdir -p llvm/bin
  export LD_LIBRARY_PATH=/usr/lib/llvm-19/lib:/usr/lib/llvm-22/lib
  ln -s /usr/lib/llvm-19/bin/{lld,llvm-objcopy,clang-offload-bundler} llvm/bin
  cp /usr/lib/llvm-19/bin/clang llvm/bin/clang++
  COMPILE[0]=$PWD/llvm/bin/clang++
  changes_result 'touch -r llvm/bin/clang++ time && cp /usr/lib/llvm-22/bin/clang llvm/bin/clang++ &&
    touch -r time llvm/bin/clang++ && ln -sf /usr/lib/llvm-22/bin/{lld,llvm-objcopy,clang-offload-bundler} llvm/bin' -- t.hip
}

@test "seeded random edits give the bare compiler's result each time" {
  RANDOM=${SEED:-1}
  mkdir first second
  header() { write "$1" "${guards[RANDOM % 3]}" "${@:2}" "#undef ${1//[.\/]/_}" "#define ${1//[.\/]/_} $((RANDOM % 9))"; }
  guards=('#pragma once' '#pragma once' '')
  header second/base.h
  header h.h '#include <base.h>'
  write own.h '#pragma once' '#include "h.h"'
  for source in t own; do
    write $source.hip "#include \"${source/#t/h}.h\"" '#include <stddef.h>'
    for macro in first_base_h second_base_h h_h base_h; do
      printf '#ifdef %s\nint of_%s = %s;\n#endif\n' $macro $macro $macro >>$source.hip
    done
  done
  sources=(t.hip own.hip "$PWD/t.hip")
  for ((round = 0; round < ${ROUNDS:-40}; round++)); do
    case $((RANDOM % 20)) in
    0) header second/base.h && touch -d 2020-01-01 second/base.h ;;
    1) header first/base.h ;;
    2) rm -f first/base.h base.h ;;
    3) header h.h '#include "base.h"' ;;
    4) header base.h ;;
    5) header h.h '#if __has_include("base.h")' '#include "base.h"' '#endif' ;;
    6) echo "int added_$round;" >>own.hip ;;
    esac
    same_as_bare "${sources[RANDOM % 3]}" -Ifirst -Isecond
  done
  (($(counted hits) > 10)) || fail "only $(counted hits) passes used a precompiled header"
}
