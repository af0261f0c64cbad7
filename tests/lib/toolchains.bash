# Running commands on the real toolchains of tests/toolchains.

use_toolchain() {
  TEST_TOOLCHAIN=$1 TOOLCHAIN_MOUNTS=()
  [[ $TEST_TOOLCHAIN == debian12 || -e $TOOLCHAINS/$TEST_TOOLCHAIN.ready ]] || skip_outside_ci "the $TEST_TOOLCHAIN toolchain is not set up"
  [[ $TEST_TOOLCHAIN == debian12 ]] || need_mounts
  [[ $TEST_TOOLCHAIN != pip ]] || use_private_copy
}

# use_private_copy: the toolchain's /opt becomes a copy that the test may change. $OPT is its path outside the toolchain.
use_private_copy() {
  OPT=$(mktemp -d "$BATS_TEST_TMPDIR/opt.XXX")
  cp -a "$TOOLCHAINS/$TEST_TOOLCHAIN/." "$OPT"
  mount_over /opt "$OPT"
}

need_mounts() {
  unshare --mount --map-root-user true || skip_outside_ci "mount namespaces are not allowed here"
}

# mount_over TARGET SOURCE: until the next use_toolchain, commands in the toolchain see SOURCE at TARGET.
mount_over() {
  need_mounts
  TOOLCHAIN_MOUNTS+=(--mount "$(realpath "$2")" "$1")
}

bare() { "$TOP/tests/toolchains/enter" "$TEST_TOOLCHAIN" "${TOOLCHAIN_MOUNTS[@]}" "$@"; }

# under_run OPTION COMMAND...: what `run` itself supplies, such as ROCM_HOME, is left out of the test's log.
under_run() {
  local log=${HIPSHIM_LOG:-} run=("$TEST_PREFIX/bin/hipshim" run ${1:+"$1"} --)
  if [[ $log == /* ]]; then
    HIPSHIM_LOG=off bare "${run[@]}" /usr/bin/env HIPSHIM_LOG="$log" "${@:2}"
  else
    bare "${run[@]}" "${@:2}"
  fi
}

shimmed() { under_run '' "$@"; }

with_overlay() { bare "$TEST_PREFIX/bin/hipshim" run --overlay -- "$@"; }

# fails_bare TEXT COMMAND...: without the shim, the command fails and says TEXT.
fails_bare() {
  run bare "${@:2}"
  skip_if_fixed_upstream "$1"
  assert_failure
  assert_output --partial "$1"
}

# The packages of forky and sid move, and so do the toolchains that borrow from them.
skip_if_fixed_upstream() {
  [[ $TEST_TOOLCHAIN == debian12 ]] || ((status)) || skip "the $TEST_TOOLCHAIN toolchain's packages no longer fail with: $1"
}

# cures RULE TEXT COMMAND...: it fails with TEXT without the shim, and works with it because of RULE.
cures() {
  fails_bare "${@:2}"
  rm -f "$HIPSHIM_LOG"
  run shimmed "${@:3}"
  assert_success
  assert_fired "$1"
}

# record_of COMMAND...: the JSON record of what the shim would do.
record_of() { bare "$TEST_PREFIX/bin/hipshim" explain --json -- "$@"; }

# rewritten COMMAND...: its arguments as the shim would pass them, on one line.
rewritten() { record_of "$@" | jq -r '.argv_out | join(" ")'; }

# leaves_alone RULE COMMAND...: RULE would neither change anything nor warn. `any` stands for every rule.
leaves_alone() {
  local record
  [[ $1 == any ]] || grep -qxF -- "$1" "$TOP/rules/order.txt" || "$TEST_PREFIX/bin/hipshim" rules | grep "^$1 " >/dev/null ||
    fail "there is no rule '$1'" || return
  record=$(record_of "${@:2}") || return
  assert_equal "$(jq -c --arg id "$1" '[.changes[], .warnings[]? | select($id == "any" or .rule == $id)]' <<<"$record")" '[]'
}

# settles COMMAND...: what the shim makes of the command needs no further change.
settles() {
  local once
  mapfile -t once < <(record_of "$@" | jq -r '.argv_out[]')
  assert_equal "$(record_of "$1" "${once[@]}" | jq -c .changes)" '[]'
}
