# shellcheck disable=SC2016 # the inner shells expand them
load ../helper

setup() {
  start_in_sandbox
  device_object 15 gfx906 k.o
  fixture tiny.hip
  SHIMS=$(hipshim path)
  export SHIMS HIPSHIM_ARCH=gfx90a
  unset HIPSHIM_LOG
  rm -rf "$HOME/.cache"
}

teardown() { assert_equal "$(find "$TMPDIR" -mindepth 1 ! -name 'tiny-*')" ''; }

# Both kinds of cure, one of which needs a generated file. The arguments start each tool.
assert_cures() {
  "$@" "$SHIMS/ld.lld" --no-undefined -shared k.o -o k.co
  assert_constant k.co __oclc_ABI_version 400
  "$@" "$SHIMS/hipcc" -c tiny.hip
  assert_archs tiny.o gfx90a
}

# with_home MOUNT_OPTIONS SCRIPT COMMAND...: HOME is a file system of its own, which SCRIPT prepares.
with_home() { unshare -rm sh -ec "mount -t tmpfs -o $1 home \"\$HOME\"; $2; exec \"\$@\"" sh "${@:3}"; }

@test "a full disk" {
  need_mounts
  assert_cures with_home size=16k 'cat /dev/zero >"$HOME/filler" 2>/dev/null || :'
}

@test "a disk that fills up in mid-record keeps the log whole" {
  need_mounts
  HIPSHIM_LOG=$HOME/log XDG_CACHE_HOME=$PWD/cache with_home size=4k : sh -ec '
    "$SHIMS/hipcc" -fsyntax-only tiny.hip
    "$SHIMS/hipcc" -fsyntax-only tiny.hip -D"M$(printf %04000d 0)"
    "$SHIMS/hipcc" -fsyntax-only tiny.hip
    cp "$HOME/log" log'
  assert_equal "$(jq -c .version log | xargs)" '1 1'
}

@test "a read-only home" {
  need_mounts
  assert_cures with_home ro :
}

@test "a home that is missing or unset" {
  assert_cures env HOME=/proc/no/such/home
  assert_cures env -u HOME
}

@test "a log that cannot be written" {
  mkfifo unread
  for log in /dev/full "$PWD" /proc/no/log "$PWD/unread"; do assert_cures env HIPSHIM_LOG="$log"; done
}

@test "a user with no passwd entry" {
  need_mounts
  assert_cures unshare --map-user=54321 --map-group=54321 env -u HOME
}

@test "an empty environment" {
  env -i "$SHIMS/ld.lld" --no-undefined -shared k.o -o k.co
  assert_constant k.co __oclc_ABI_version 400
  assert_equal "$(env -i "$SHIMS/hipcc" -dumpmachine 2>&1)" "$(env -i /usr/bin/hipcc -dumpmachine 2>&1)"
}

@test "closed stdin, stdout and stderr" {
  export HIPSHIM_LOG=$PWD/log
  for closing in '<&-' '>&-' '<&- >&-'; do
    rm -rf "$HOME/.cache"
    assert_cures sh -c "exec \"\$@\" $closing" sh
  done
  # Without stderr a call is a probe, which gets its changes only if it works as it is.
  for closing in '2>&-' '<&- >&- 2>&-'; do
    rm -rf "$HOME/.cache" tiny.o
    sh -c "exec \"\$@\" $closing" sh "$SHIMS/hipcc" -c tiny.hip
    assert_archs tiny.o gfx90a
  done
  assert_equal "$(jq -c .version log | wc -l)" 8
}

@test "a file size limit, and SIGCHLD ignored" {
  HIPSHIM_LOG=$PWD/log run -0 prlimit --fsize=0 hipshim explain -- hipcc -c tiny.hip
  assert_output --partial --offload-arch=gfx90a
  use_toolchain forky
  run -0 bare env --ignore-signal=CHLD hipshim explain -- hipcc --offload-arch=gfx940 -c tiny.hip
  assert_output --partial --offload-arch=gfx942
}
