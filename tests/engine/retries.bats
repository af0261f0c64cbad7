# shellcheck disable=SC2016 # the scripts expand them
load ../helper

setup() {
  start_in_sandbox
  HIPCC=(hipcc --offload-arch=gfx90a)
  write t.hip '#include <hip/hip_runtime.h>' '#warning once' '__global__ void guard(int *p) { if (*p) __trap(); }'
}

tries() { jq -r '"\(.try):\([.changes[].rule] - ["stable-cuid"] | unique | join("+"))"' "$HIPSHIM_LOG" | xargs; }

# stand_in LINE...: the real hipcc answers queries, and these lines take the place of a compile.
stand_in() {
  write bin/hipcc '#!/bin/bash' '[[ $* != *-###* && $* != *-dI* ]] || exec /usr/bin/hipcc "$@"' 'echo >>tries' "$@"
  chmod +x bin/hipcc
  HIPCC[0]=bin/hipcc
}

SYMPTOM="echo \"t.hip:3:1: error: use of undeclared identifier '__trap'\" >&2"

@test "both tries are logged, and only the last one's output is shown" {
  run -0 hipshim exec "${HIPCC[@]}" -MD -c t.hip
  refute_output --partial error
  assert_equal "$(grep -c 'warning: once' <<<"$output")" 2
  assert_equal "$(tries)" '1: 2:cuda-intrinsics'
  assert_archs t.o gfx90a
  assert_dependencies_exist t.d
  run -0 hipshim log --full
  assert_line '  try 2, after one that failed with exit status 1'
  run -0 hipshim log
  assert_line 'cuda-intrinsics changed 1 command: t.hip'
  assert_line 'After a failed try, hipshim retried 1 command: t.hip'
}

@test "several causes in one file are cured one after another" {
  write t.hip '#include <hip/hip_runtime.h>' '#include <device_launch_parameters.h>' \
    '__global__ void guard(int *p) { if (*p) __trap(); }' 'void go() { guard<< <1, 1>> >(nullptr); }'
  use_toolchain opt19
  need_mounts
  mkdir empty
  mount_over /usr/local/include empty
  shimmed "${HIPCC[@]}" -c t.hip
  assert_regex "$(tries)" '^1: 2:cuda-headers .*:cuda-headers\+cuda-intrinsics\+spaced-launch$'
  assert_archs t.o gfx90a
}

@test "a compile that works, or fails for another reason, runs once and logs nothing" {
  for ending in 0 7; do
    stand_in 'echo out; echo err >&2' "exit $ending"
    run --separate-stderr hipshim exec "${HIPCC[@]}" -c t.hip
    assert_equal "$status $output $stderr" "$ending out err"
  done
  assert_equal "$(wc -l <tries)" 2
  assert [ ! -e "$HIPSHIM_LOG" ]
}

@test "audit logs the retry without making it, strict refuses it, and explain names it" {
  stand_in "$SYMPTOM" 'exit 1'
  HIPSHIM_MODE=audit run -1 hipshim exec "${HIPCC[@]}" -c t.hip
  assert_equal "$(tries)" '1: 2:cuda-intrinsics'
  HIPSHIM_MODE=strict run -3 hipshim exec "${HIPCC[@]}" -c t.hip
  assert_line --partial 'undeclared identifier'
  assert_line --partial 'strict mode: hipcc needs a cure: [cuda-intrinsics]'
  assert_equal "$(wc -l <tries)" 2
  run -0 hipshim explain -- "${HIPCC[@]}" -c t.hip
  assert_line --regexp '^If it fails, these rules may retry it: .*cuda-intrinsics'
}

@test "each try gets all of stdin, the jobserver's descriptors and the launcher" {
  stand_in 'cat >>input' 'ls /proc/$$/fd | xargs >>descriptors' "[[ \$* == *hipshim* ]] || { $SYMPTOM; exit 1; }"
  write bin/launch '#!/bin/sh' 'echo >>launched' 'exec "$@"'
  chmod +x bin/launch
  echo '// text' | HIPSHIM_LAUNCHER=bin/launch hipshim exec "${HIPCC[@]}" -c t.hip -x hip - 8</dev/null
  assert_equal "$(xargs <input) $(wc -l <launched)" '// text // text 2'
  assert_equal "$(grep -cw 8 descriptors)" 2
}

@test "on a terminal the compiler keeps its colours" {
  use_toolchain debian12
  run -0 on_terminal hipshim exec "${HIPCC[@]}" -fsyntax-only t.hip
  assert_output --regexp $'\e\\[[0-9;]*mwarning'
}

@test "a signal reaches the compiler, and the compiler's signal is the shim's" {
  stand_in 'kill -SEGV $$'
  run python3 -c 'import subprocess, sys; print(subprocess.run(sys.argv[1:]).returncode)' hipshim exec "${HIPCC[@]}" -c t.hip
  assert_output -11
  stand_in "trap 'touch told; exit 1' TERM" "$SYMPTOM" 'touch started' 'while sleep 0.1; do :; done'
  rm tries
  hipshim exec "${HIPCC[@]}" -c t.hip 3>&- &
  await test -e started
  kill -TERM $!
  wait $! || ended=$?
  assert_equal "$ended $(wc -l <tries) $(echo told*)" '143 1 told'
  assert [ -e told ]
}

@test "a command that could need no retry is still exec'd" {
  stand_in 'echo $$'
  fixture tiny.hip
  run bash -c 'echo $$; exec hipshim exec "$@"' bash "${HIPCC[@]}" -c tiny.hip
  assert_equal "${lines[0]}" "${lines[1]}"
}
