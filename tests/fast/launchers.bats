load ../helper

setup() {
  start_in_sandbox
  use_small_compiles
  COMPILE+=(-cuid=same)
  export CCACHE_DIR=$PWD/ccache DISTCC_DIR=$PWD/distcc DISTCC_BACKOFF_PERIOD=0
  mkdir distcc
  SERVERS=()
}

teardown() { ((!${#SERVERS[@]})) || kill "${SERVERS[@]}" 2>/dev/null || true; }

# outcome COMMAND...: "HITS MISSES" of ccache for the command.
outcome() {
  ccache --zero-stats >/dev/null
  "$@" >&2
  ccache --print-stats | awk '/_cache_hit/ { hits += $2 } $1 == "cache_miss" { misses = $2 } END { print hits, misses }'
}

# The counts include the whole command, which is asked for first.
@test "ccache keeps the command and each pass, so a new arch compiles only that arch, under an id that is logged" {
  export HIPSHIM_LAUNCHER=ccache
  unset 'COMPILE[-1]'
  assert_equal "$(outcome fast "${COMPILE[@]}" -c t.hip)" '0 3'
  assert_equal "$(outcome fast "${COMPILE[@]}" -c t.hip)" '1 0'
  assert_equal "$(outcome fast "${COMPILE[@]}" --offload-arch=gfx1030 -c t.hip)" '2 2'
  assert_archs t.o gfx90a gfx1030
  id=$(jq -r '.changes[].new | strings | select(startswith("-cuid="))' "$HIPSHIM_LOG" | sort -u)
  bare "${COMPILE[@]}" --offload-arch=gfx1030 -c t.hip "$id" -o bare.o
  cmp t.o bare.o
}

@test "a pass that ccache misses still finds its code in the cache" {
  export HIPSHIM_LAUNCHER=ccache
  COMPILE[0]='clang++-22'
  same_as_bare t.hip
  echo 'int declared();' >>h.h
  assert_equal "$(outcome same_as_bare t.hip)" '0 3'
  assert_equal "$(cached_results)" 2
}

@test "what comes from ccache is the bare result, with its warnings, and follows an edit" {
  export HIPSHIM_LAUNCHER=ccache
  echo 'void f() { int unused; }' >>t.hip
  assert_equal "$(outcome same_as_bare t.hip -Wall -g)" '0 3'
  assert_equal "$(outcome same_as_bare t.hip -Wall -g)" '1 0'
  assert_has fast.out 'unused variable'
  touch -r h.h time && sed -i s/2/3/ h.h && touch -r time h.h
  assert_equal "$(outcome same_as_bare t.hip -Wall -g)" '0 3'
  echo 'const char *built = __DATE__;' >>t.hip
  assert_equal "$(outcome same_as_bare t.hip)" '0 1'
}

@test "passes are shared through Redis" {
  port=$(free_port)
  redis-server --bind 127.0.0.1 --port "$port" --save '' >redis.log 3>&- &
  SERVERS+=($!)
  await grep -q 'Ready to accept' redis.log
  export HIPSHIM_LAUNCHER=ccache CCACHE_REMOTE_STORAGE=redis://127.0.0.1:$port
  assert_equal "$(outcome same_as_bare t.hip)" '0 3'
  export CCACHE_DIR=$PWD/second-machine
  assert_equal "$(outcome same_as_bare t.hip)" '1 0'
  assert_equal "$(outcome same_as_bare t.hip --offload-arch=gfx1030)" '2 2'
}

# start_worker NAME [PREFIX...]: a distccd on loopback that may run hipshim. It does not see the sources.
start_worker() {
  local port shared=$BATS_TEST_TMPDIR/$1
  port=$(free_port)
  mkdir -m 777 "$shared"
  chmod a+x "$BATS_TEST_TMPDIR" "$BATS_TEST_TMPDIR/.." "$BATS_RUN_TMPDIR"
  echo "$TEST_PREFIX/bin/hipshim" >"$shared/commands"
  # shellcheck disable=SC2016 # the inner shell expands them
  TMPDIR=$shared DISTCC_CMDLIST=$shared/commands unshare --mount sh -ec 'mount -t tmpfs hidden "$PWD"; cd /; exec "$@"' sh \
    "${@:2}" distccd --daemon --no-detach --listen 127.0.0.1 --port "$port" --allow 127.0.0.1 --jobs 1 \
    --log-stderr --log-level info 2>"../$1.log" 3>&- &
  SERVERS+=($!)
  await grep -q 'listening on' "../$1.log"
  export DISTCC_HOSTS="${DISTCC_HOSTS:-} 127.0.0.1:$port/1" HIPSHIM_LAUNCHER=distcc
}

need_workers() { ((EUID == 0)) || skip_outside_ci 'the workers need a mount namespace and a user of their own'; }

compiled_by() { grep -c COMPILE_OK "../$1.log" || true; }

# A worker logs a compile only after it has sent the result, so callers wait for this.
compiled_in_all() { (($(compiled_by one) + $(compiled_by two) == $1)); }

@test "two distcc workers compile the passes of a real kernel" {
  need_workers
  start_worker one
  start_worker two
  COMPILE=(hipcc --offload-arch={gfx90a,gfx1030} -O2 -Wall -cuid=same)
  write t.hip '#include <hip/hip_runtime.h>' '#include "h.h"' \
    '__global__ void scale(int *p) { int unused; *p *= factor; }' 'const char *name() { return __FILE__; }'
  mkfifo tokens
  exec {tokens}<>tokens
  printf + >&$tokens
  MAKEFLAGS=--jobserver-auth=fifo:$PWD/tokens same_as_bare t.hip
  assert_has fast.out 'unused variable'
  await compiled_in_all 3
  (($(compiled_by one) && $(compiled_by two)))
}

@test "a worker that has died, or that has another toolchain, costs only time" {
  need_workers
  start_worker dead
  kill "${SERVERS[0]}"
  wait "${SERVERS[0]}" || true
  same_as_bare t.hip
  unset DISTCC_HOSTS
  start_worker other sh -ec 'mount --bind /usr/lib/llvm-22/bin/clang /usr/lib/llvm-19/bin/clang; exec "$@"' sh
  same_as_bare t.hip
  await grep -q COMPILE_ERROR ../other.log
  assert_equal "$(compiled_by other)" 0
}

@test "a file that is no pass is refused with a message" {
  run -2 hipshim --compile-pass -c h.ii -o h.o
  assert_output 'hipshim: h.ii is not a pass that this release of hipshim can compile'
}
