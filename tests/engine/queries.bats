# shellcheck disable=SC2016 # the scripts expand them
load ../helper

setup() {
  start_in_sandbox
  fixture tiny.hip
  export HIPSHIM_ARCH=gfx90a
}

# on_query LINE: ./slow/hipcc is the real one, but runs LINE before it answers a query.
on_query() {
  write slow/hipcc '#!/bin/sh' "case \$* in *-###*) echo >>'$PWD/asked'; $1 ;; esac" 'exec /usr/bin/hipcc "$@"'
  chmod +x slow/hipcc
}

is_gone() { ! grep -qs ') [RS]' "/proc/$1/stat"; }

@test "a query with no answer warns, is logged and fails in strict mode, on every call" {
  on_query 'sleep 600'
  export HIPSHIM_TIMEOUT=1
  for _ in 1 2; do
    run -0 hipshim exec slow/hipcc --offload-arch=gfx90a -fsyntax-only tiny.hip
    assert_output --regexp '^hipshim: warning: .*slow/hipcc did not answer within 1 seconds, so a cure may be missing'
  done
  assert_equal "$(jq -r '.unknown[]' "$HIPSHIM_LOG" | grep -c 'did not answer')" 2
  HIPSHIM_MODE=strict run -3 hipshim exec slow/hipcc --offload-arch=gfx90a -c tiny.hip
  assert_output --partial 'strict mode: cannot tell whether hipcc needs a cure'
  assert [ ! -e tiny.o ]
  assert_equal "$(wc -l <asked)" 1
  run -0 hipshim log --full
  assert_line --regexp '^  unknown: .*did not answer'
}

@test "a longer time limit asks again at once" {
  on_query 'sleep 2'
  HIPSHIM_TIMEOUT=1 run -0 hipshim explain -- slow/hipcc -c tiny.hip
  assert_output --partial 'did not answer'
  HIPSHIM_TIMEOUT=60 run -0 hipshim explain -- slow/hipcc -c tiny.hip
  refute_output --partial 'did not answer'
}

@test "a tool that is killed from outside has given no answer" {
  on_query 'kill -KILL $$'
  run -0 hipshim explain -- slow/hipcc -c tiny.hip
  assert_output --partial 'was killed'
}

@test "of many first calls, one asks and the others wait" {
  on_query 'sleep 1'
  seq 8 | xargs -P 8 -I{} hipshim explain -- slow/hipcc -c tiny.hip >explained
  assert_equal "$(grep -c 'after:.*gfx90a' explained) $(wc -l <asked)" '8 1'
}

@test "an answer is not kept for a tool that was replaced while it answered" {
  on_query '[ -e replaced ] || { touch replaced; echo "#" >>"$0"; }'
  for _ in 1 2 3; do hipshim explain -- slow/hipcc -c tiny.hip; done
  assert_equal "$(wc -l <asked)" 2
}

@test "what the loader prints is no part of an answer or of a generated file" {
  use_toolchain opt22
  write t.hip '__attribute__((device)) int one;'
  LD_PRELOAD=/no/such/library.so run -0 shimmed clang++-19 --offload-arch=gfx90a -nogpulib -nogpuinc \
    -no-canonical-prefixes -c t.hip
  assert_archs t.o gfx90a
  use_toolchain debian12
  on_query 'echo "site: error: no licence server" >&2'
  ROCM_PATH=/usr run -0 hipshim explain -- slow/hipcc --offload-arch=gfx90a -c tiny.hip
  assert_line 'No change: no rule fires.'
}

@test "Ctrl-C ends the query's processes, and the shim dies of it" {
  on_query 'sleep 600 & echo $! >sleeper; wait'
  HIPSHIM_TIMEOUT=600 env --default-signal=INT hipshim exec slow/hipcc -c tiny.hip 3>&- &
  await test -s sleeper
  kill -INT $!
  wait $! || ended=$?
  assert_equal "$ended" 130
  await is_gone "$(<sleeper)"
}

@test "Ctrl-C leaves neither doctor's temporary folder nor its compile" {
  write slow/hipcc '#!/bin/sh' "case \$* in *trial.hip*) echo \$\$ >'$PWD/sleeper'; exec sleep 600 ;; esac" \
    'exec /usr/bin/hipcc "$@"'
  chmod +x slow/hipcc
  PATH=$PWD/slow:$PATH env --default-signal=INT hipshim doctor 3>&- &
  await test -s sleeper
  assert [ -d "$TMPDIR"/hipshim-doctor-* ]
  kill -INT $!
  wait $! || ended=$?
  assert_equal "$ended" 130
  await is_gone "$(<sleeper)"
  assert_equal "$(find "$TMPDIR" -name 'hipshim*')" ''
}
