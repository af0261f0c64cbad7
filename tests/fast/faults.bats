# shellcheck disable=SC2016 # the inner shells expand them
load ../helper

setup() {
  start_in_sandbox
  use_small_compiles
}

@test "a full disk under the cache, and under the temporary folder" {
  need_mounts
  COMPILE[0]='clang++-22'
  compile_with bare t.hip
  mv t.o bare.o
  unshare -rm sh -ec 'mount -t tmpfs -o size=96k home "$HOME"; "$@"; cmp t.o bare.o' \
    sh env HIPSHIM_FAST=on hipshim exec "${COMPILE[@]}" -MD -MF t.d -c t.hip -o t.o
  rm t.o
  run ! unshare -rm sh -ec 'mount -t tmpfs -o size=4k tmp "$TMPDIR"; "$@"' \
    sh env HIPSHIM_FAST=on hipshim exec "${COMPILE[@]}" -c t.hip -o t.o
  assert_output --regexp '[Nn]o space left|error'
  assert [ ! -e t.o ]
}

# A pass that stays busy for minutes.
slow_source() {
  write slow.hip 'constexpr long spin(long n) { long sum = 0; while (n--) sum += n % 3; return sum; }' \
    'constexpr long value = spin(1L << 40);'
  SLOW=("${COMPILE[@]}" --offload-arch={gfx908,gfx1030} -fconstexpr-steps=2000000000 -c "$PWD/slow.hip")
}

passes() { pgrep -f -- "-cc1 .*$PWD/slow.hip" | wc -l; }

running_passes_are() { (($(passes) == $1)); }

# start_with_tokens COUNT: a slow compile in the background, with a jobserver that holds COUNT tokens.
start_with_tokens() {
  mkfifo tokens
  exec {TOKENS}<>tokens
  head -c "$1" <<<'++++++++' >&$TOKENS
  slow_source
  MAKEFLAGS="-j --jobserver-auth=${AUTH:-$TOKENS,$TOKENS}" HIPSHIM_FAST=on env --default-signal=INT hipshim exec "${SLOW[@]}" 3>&- &
  SHIM=$!
}

# ends_cleanly SIGNAL
ends_cleanly() {
  local ended=0
  kill -"$1" $SHIM
  wait $SHIM || ended=$?
  assert_equal "$(kill -l $ended)" "$1"
  await running_passes_are 0
  assert [ ! -e slow.o ]
}

teardown() { [[ ! ${SHIM:-} ]] || kill -KILL "$SHIM" 2>/dev/null || true; }

@test "passes run at once within the jobserver's tokens, which Ctrl-C gives back" {
  start_with_tokens 1
  await running_passes_are 2
  sleep 0.3
  assert_equal "$(passes)" 2
  ends_cleanly INT
  read -r -t 1 -n 1 -u $TOKENS token
  assert_equal "$token" +
  assert_equal "$(ls -A "$TMPDIR")" ''
}

@test "HIPSHIM_JOBS caps a FIFO jobserver's tokens, and SIGKILL leaves no pass running" {
  AUTH=fifo:$PWD/tokens HIPSHIM_JOBS=2 start_with_tokens 8
  await running_passes_are 2
  sleep 0.3
  assert_equal "$(passes)" 2
  ends_cleanly KILL
}

@test "without a jobserver, a process that has one core runs one pass" {
  slow_source
  HIPSHIM_FAST=on taskset -c "$(taskset -cp $$ | grep -oP ': \K\d+')" hipshim exec "${SLOW[@]}" 3>&- &
  SHIM=$!
  await running_passes_are 1
  sleep 0.3
  assert_equal "$(passes)" 1
  ends_cleanly TERM
}
