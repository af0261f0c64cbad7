load ../helper

setup() {
  start_in_sandbox
  export HIPSHIM_ARCH=gfx90a
  mkdir no-op
  cp /usr/bin/true no-op/hipcc
  PATH=$(hipshim path):$PWD/no-op:$PATH
  DEFAULT_LOG=$HOME/.local/state/hipshim/log.jsonl
}

@test "a record has the documented fields, and not the environment" {
  write flags -DFROM_FILE
  SECRET_TOKEN=hunter2 run -0 hipcc @flags -c k.hip
  refute_output
  run jq -c '[.version, .cwd, .tool, .real, .argv_in, .argv_out, (.changes[] | del(.reason))]' "$HIPSHIM_LOG"
  assert_output "$(jq -nc --arg cwd "$PWD" '[1, $cwd, "hipcc", $cwd + "/no-op/hipcc", ["-DFROM_FILE", "-c", "k.hip"],
    ["-DFROM_FILE", "-c", "k.hip", "--offload-arch=gfx90a"],
    {rule: "arch-fill", action: "add", index: 3, old: null, new: "--offload-arch=gfx90a"}]')"
  jq -e '(.time | sub("[.][0-9]+"; "") | fromdate | now - . | fabs < 600) and .pid > 0 and .changes[0].reason != ""' \
    "$HIPSHIM_LOG"
  refute_has "$HIPSHIM_LOG" hunter2
}

@test "it logs by default, for the user's eyes only" {
  unset HIPSHIM_LOG
  (umask 0 && hipcc -c k.hip)
  assert_equal "$(stat -c %a "$DEFAULT_LOG")" 600
  XDG_STATE_HOME=$PWD/state hipcc -c k.hip
  assert_has state/hipshim/log.jsonl arch-fill
}

@test "the log can go to stderr, or be off" {
  HIPSHIM_LOG=stderr run -0 --separate-stderr hipcc -c k.hip
  refute_output
  assert_equal "$(jq -r '.changes[0].rule' <<<"$stderr")" arch-fill
  HIPSHIM_LOG=off run -0 hipcc -c k.hip
  refute_output
  assert [ ! -e off ]
  assert [ ! -e "$DEFAULT_LOG" ]
}

@test "long records stay whole under make -j" {
  # shellcheck disable=SC2016 # make expands it
  write Makefile 'FLAGS := $(shell seq -f -DMACRO_%g 1500)' 'all: $(addsuffix .job,$(shell seq 200))' \
    '%.job:; @hipcc -c $*.hip $(FLAGS)'
  make -s -j16
  assert_equal "$(jq -r '.argv_in[1]' "$HIPSHIM_LOG" | sort -u | wc -l)" 200
}

@test "10,000 calls at once cross a rotation with no record torn or lost" {
  unset HIPSHIM_LOG
  seq -f %g.hip 10000 | xargs -n 1 -P 32 hipcc -c "-D$(printf %020d 0)"
  assert [ -s "$DEFAULT_LOG.1" ]
  assert_equal "$(jq -r '.argv_in[2]' "$DEFAULT_LOG"* | sort -u | wc -l)" 10000
  assert_equal "$(cat "$DEFAULT_LOG"* | wc -l)" 10000
}

@test "the default log is bounded" {
  unset HIPSHIM_LOG
  seq -f %g.hip 150 | xargs -n 1 hipcc -c "-D$(printf %0100000d 0)"
  assert [ "$(cat "$HOME"/.local/state/hipshim/* | wc -c)" -lt $((9 << 20)) ]
  assert_has <(cat "$DEFAULT_LOG"*) '"150.hip"'
}

@test "the password of a URL reaches the tool, but no log, message or explanation" {
  local define='-DURL=https://me:hunter2@example.invalid/a' command
  site '[rule marker]' 'reason = A test.' 'tool = cc' 'replace = -DURL=* => -DPLACE={value}'
  run -0 hipshim exec cc '-###' -c -xc /dev/null "$define"
  assert_line --partial me:hunter2@
  refute_has "$HIPSHIM_LOG" hunter2
  sed 's/\*\*\*/hunter2/g' "$HIPSHIM_LOG" >older.jsonl
  for command in 'log older.jsonl' 'log --json older.jsonl' {explain,'explain --json'}" -- cc -c k.c $define" "rules -- $define"; do
    # shellcheck disable=SC2086 # several words
    run hipshim $command
    assert_output --partial 'https://***@example.invalid/a'
    refute_output --partial hunter2
  done
}

@test "a step that is no compiler is logged with its change, and without its arguments" {
  write CMakeLists.txt 'cmake_minimum_required(VERSION 3.21)' 'project(demo LANGUAGES HIP)'
  write bin/cmake '#!/bin/sh' 'echo "$@"'
  chmod +x bin/cmake
  PATH=/usr/bin run -0 "$TEST_PREFIX/bin/hipshim" run -- bin/cmake -S . -B build -DTOKEN=hunter2
  assert_output --partial hunter2
  refute_has "$HIPSHIM_LOG" hunter2
  jq -se 'any(.tool == "cmake" and .arguments_left_out and .changes != [])' "$HIPSHIM_LOG"
  run -0 hipshim log --full
  assert_line '  step:   cmake'
}
