load ../helper

BARE_HIP=(-x hip -nogpuinc -nogpulib --offload-arch=gfx90a)

# logged_failure COMMAND...: ./build.log has the command as a build tool echoes it, and then its output.
logged_failure() {
  failure_of "$@"
  { echo "[1/2] ${*@Q}" | sed -E "s/'([-+=./_[:alnum:]]+)'( |$)/\1\2/g" && cat build.log; } >echoed.log
  mv echoed.log build.log
}

passing() { hipshim diagnose --try --json build.log 2>/dev/null | jq -r '[.tries[] | select(.passes).change] | join(", ")'; }

snapshot() { find . "$HOME" -printf '%p %s\n' | sort; }

@test "try: finds the change that passes, writes nothing here, and its site rule cures the build" {
  write src/old.hip 'int f(int x) { register int y = x; return y; }'
  command=(clang++-22 "${BARE_HIP[@]}" -std=c++17 -MD -MF old.d -save-temps=cwd -c src/old.hip -o old.o)
  logged_failure "${command[@]}"
  rm -f old-* old.d
  before=$(snapshot)
  run -0 hipshim diagnose --try build.log
  assert_equal "$(snapshot)" "$before"
  assert_line --index 1 --regexp '^  /.*/clang\+\+-22 .* -o output .*/src/old.hip$'
  assert_line 'It passes with -std=c++14.'
  assert_line --regexp '^ +risk: +A header can read differently'
  sed -n '/^    \[rule/,/^$/p' <<<"$output" >site.ini
  HIPSHIM_CONFIG=site.ini hipshim exec "${command[@]}"
  nm old.o | grep -q " T _Z1fi"
}

@test "try: one arch, -x hip, an opt-in rule and the default rules" {
  write k.hip '#ifdef __gfx1030__' '#error not here' '#endif'
  logged_failure clang++-22 "${BARE_HIP[@]}" --offload-arch=gfx1030 -fsyntax-only k.hip
  assert_equal "$(passing)" 'the arch gfx90a alone'
  write k.cpp '#ifndef __HIP__' '#error HIP only' '#endif'
  logged_failure clang++-22 -nogpuinc -nogpulib -fsyntax-only k.cpp
  assert_equal "$(HIPSHIM_ARCH=gfx90a passing)" '-x hip'
  write pic.hip '#if !defined __PIC__ || defined __PIE__' '#error not for a library' '#endif'
  logged_failure clang++-22 "${BARE_HIP[@]}" --cuda-host-only -c pic.hip
  assert_equal "$(passing)" 'the rule pic'
  logged_failure clang++-22 "${BARE_HIP[@]}" --expt-relaxed-constexpr -fsyntax-only k.hip
  run -0 hipshim diagnose --try build.log
  assert_line --regexp '^ +risk: +nvcc-flags: '
}

@test "try: runs no program, plugin or shell word from the log, and writes to none of its paths" {
  write bin/ld '#!/bin/sh' "touch $PWD/ran"
  chmod +x bin/ld
  for name in gcc hipcc cc1 as; do cp bin/ld bin/$name; done
  write plugin.c '#include <stdio.h>' "__attribute__((constructor)) void f(void) { fopen(\"$PWD/ran\", \"w\"); }"
  gcc -shared -fPIC plugin.c -o plugin.so
  write more.rsp "-fplugin=$PWD/plugin.so -wrapper $PWD/bin/ld"
  write a.c 'int main(void) { return 0; }'
  write build.log "$PWD/bin/gcc -B$PWD/bin @more.rsp -Wl,-Map=$PWD/ran -fdump-tree-all=$PWD/ran a.c -o $PWD/ran && touch ran" \
    'a.c:1:1: error: it failed elsewhere'
  run -0 hipshim diagnose --try build.log
  assert_line --regexp '^Left out.* -B.* -fplugin=.* -wrapper .* -Wl,-Map=.* -fdump-tree-all='
  assert_line --partial 'It passes here as it is'
  write k.hip 'static_assert(sizeof TEXT == 4, "");'
  write build.log "hipcc -DTEXT=\\\"a\\ b\\\" '-DX=\$(touch $PWD/ran)' --offload-arch=gfx90a --cuda-host-only -fsyntax-only k.hip" \
    'k.hip:1:1: error: it failed elsewhere'
  assert_equal "$(passing)" 'no change'
  write build.log "hipcc '-I/\$(touch $PWD/ran)' -c k.hip" 'k.hip:1:1: error: it failed elsewhere'
  run -2 hipshim diagnose --try build.log
  assert_output --partial 'to a shell'
  assert [ ! -e ran ]
}

@test "try: says why it cannot" {
  write build.log 'k.hip:1:1: error: no command'
  run -2 hipshim diagnose --try build.log
  assert_output --partial 'does not show the compiler'
  write build.log 'hipcc -c gone.hip' 'gone.hip:1:1: error: no source'
  run -2 hipshim diagnose --try build.log
  assert_output --partial 'its input gone.hip is not here'
}

@test "diagnose: is certain of a retry only if the rule fires on the command" {
  write a.cpp 'uint32_t x;'
  logged_failure g++ -D__HIP_PLATFORM_AMD__ -c a.cpp
  assert_equal "$(hipshim diagnose --json build.log | jq -c '[.causes[0].id, .certain]')" '["missing-cstdint",true]'
  logged_failure g++ -I/opt/rocm/include -c a.cpp
  assert_equal "$(hipshim diagnose --json build.log | jq -c '[.command, .certain]')" '[null,false]'
}
