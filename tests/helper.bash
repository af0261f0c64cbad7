# Every suite loads this. Each test starts in an empty folder, with its own home, cache and log.
bats_require_minimum_version 1.7.0
bats_load_library bats-support
bats_load_library bats-assert
for library in "${TOP:?run the tests with tests/run}"/tests/lib/*.bash; do
  # shellcheck disable=SC1090 # each is checked by itself
  . "$library"
done

PATH=$PATH:$TEST_PREFIX/bin

# A suite with a setup of its own calls this first.
start_in_sandbox() {
  mkdir -p "$BATS_TEST_TMPDIR"/{work,home,tmp}
  # As root, hipshim makes overlays only where other users can reach them.
  chmod go+x "$BATS_RUN_TMPDIR"
  cd "$BATS_TEST_TMPDIR/work" || return
  export HOME=$BATS_TEST_TMPDIR/home TMPDIR=$BATS_TEST_TMPDIR/tmp HIPSHIM_LOG=$BATS_TEST_TMPDIR/log.jsonl
  use_toolchain debian12
}

setup() { start_in_sandbox; }

# fixture NAME...: copies files of tests/fixtures here.
fixture() {
  local name
  for name; do cp -R "$TOP/tests/fixtures/$name" .; done
}

# write FILE LINE...
write() {
  mkdir -p "$(dirname "$1")"
  printf '%s\n' "${@:2}" >"$1"
}

# For a tool that is not there. In CI everything must be.
skip_outside_ci() {
  [[ ! ${CI:-} ]] || fail "$1"
  skip "$1"
}
