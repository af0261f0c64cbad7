# shellcheck disable=SC2016 # these names are meant to stay text
load ../helper

setup() {
  start_in_sandbox
  fixture tiny.hip
  export HIPSHIM_ARCH=gfx90a
}

delivered() { jq -r '[.delivery[]?.action] | join(" ")' "$HIPSHIM_LOG"; }

@test "only the response file that a rule changes is expanded, and the log says so" {
  write plain -DPLAIN
  write changed '-DBEFORE -fipa-pta -DAFTER'
  watch_tool clang++
  hipshim exec clang++ @plain @changed -x hip -c tiny.hip
  assert_seen @plain -DBEFORE -DAFTER -x hip -c tiny.hip --offload-arch=gfx90a
  assert_equal "$(delivered)" 'keep expand'
  run -0 hipshim log --full
  assert_line '  delivery: keep @plain: No rule changes it.'
}

@test "an option and its value on both sides of a file's edge stay together" {
  write first '-DA -o'
  watch_tool clang++
  hipshim exec clang++ -fipa-pta @first out.o -c tiny.hip
  assert_seen -DA -o out.o -c tiny.hip --offload-arch=gfx90a
}

@test "with hipcc-response-file off, hipcc sees no more of a file than it would without the shim" {
  use_toolchain opt19
  export HIPSHIM_DISABLE=hipcc-response-file
  write t.cpp '#ifdef __HIP__' '#error taken for HIP' '#endif'
  write untouched t.cpp
  write touched 't.cpp -fipa-pta'
  shimmed hipcc -fsyntax-only @untouched -fipa-pta
  assert_equal "$(delivered)" keep
  rm "$HIPSHIM_LOG"
  shimmed hipcc -fsyntax-only @touched
  assert_equal "$(delivered)" 'expand pack'
  refute_fired arch-fill
}

@test "with hipcc-long-command off, another rule's change does not shorten the command" {
  long=(hipcc -DA_MACRO_WITH_A_LONG_NAME_{1..6000}"=1" -c tiny.hip)
  assert_equal "$(record_of "${long[@]}" | jq -r '.delivery[].action')" pack
  assert_equal "$(HIPSHIM_DISABLE=hipcc-long-command record_of "${long[@]}" | jq -c '[.changes[0].rule, .delivery]')" \
    '["arch-fill",null]'
}

@test "a generated response file survives a wrapper that closes descriptors, with a cache and without" {
  write site/hipcc '#!/usr/bin/python3' 'import subprocess, sys' 'sys.exit(subprocess.call(["/usr/bin/hipcc"] + sys.argv[1:]))'
  chmod +x site/hipcc
  for cache in "$PWD/cache" /proc/none; do
    rm -f 'a$b.o'
    XDG_CACHE_HOME=$cache hipshim exec site/hipcc -c tiny.hip -o 'a$b.o'
    assert_archs 'a$b.o' gfx90a
  done
}

# reads_alike COMPILER FLAG: FLAG makes a rule change the file, and the other words mean what they did.
reads_alike() {
  local words=$'-I "" -DAFTER_EMPTY \'-DONE="a\\n"\' "-DTWO=\\"a\\n\\"" -DTHREE=\\"c\\"'
  write k.c 'AFTER_EMPTY ONE TWO THREE'
  write plain "$words"
  write changed "$words $2"
  rm -f "$HIPSHIM_LOG"
  assert_equal "$(shimmed "$1" @changed -E -P k.c)" "$(bare "$1" @plain -E -P k.c)"
  assert_regex "$(delivered)" '^expand'
}

@test "a changed response file is read by the rules of its own tool and release" {
  write site.ini '[rule drop-it]' 'tool = cc, clang, hipcc' 'drop = -fdrop-it' 'reason = A test.'
  export HIPSHIM_CONFIG=$PWD/site.ini
  for compiler in gcc clang-15 hipcc; do reads_alike $compiler -fdrop-it; done
  use_toolchain forky
  reads_alike gcc -fdrop-it
}

@test "an empty word in hipcc's variable stays when a rule changes the variable" {
  write k.c KEPT
  assert_equal "$(HIPCC_COMPILE_FLAGS_APPEND='-I "" -DKEPT=1 -fipa-pta' shimmed hipcc -E -P k.c | xargs)" 1
}
