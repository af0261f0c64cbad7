# Stand-in tools, only for watching what reaches them.

# watch_tool NAME: the next NAME on PATH after the shim writes its arguments to ./seen, each ending in NUL.
watch_tool() {
  mkdir -p "$BATS_TEST_TMPDIR/stubs"
  # shellcheck disable=SC2016 # the stub expands them
  write "$BATS_TEST_TMPDIR/stubs/$1" '#!/bin/bash' \
    '[[ $HIPSHIM_MODE != off || $* != *-###* ]] || exit 0' \
    "for word; do printf '%s\\0' \"\$word\"; done >'$PWD/seen'"
  chmod +x "$BATS_TEST_TMPDIR/stubs/$1"
  [[ $PATH == "$BATS_TEST_TMPDIR/stubs:"* ]] || PATH=$BATS_TEST_TMPDIR/stubs:$PATH
}

assert_seen() {
  local seen
  mapfile -d '' seen <seen
  assert_equal "${seen[*]@Q}" "${*@Q}"
}
