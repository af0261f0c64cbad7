load ../helper

setup() {
  start_in_sandbox
  fixture tiny.hip
  SHIMS=$(hipshim path)
  export HIPSHIM_ARCH=gfx90a
}

# builds_once PATH [COMMAND...]
builds_once() {
  rm -f "$HIPSHIM_LOG" tiny.o
  (($# > 1)) || set -- "$1" hipcc
  PATH=$1 /usr/bin/timeout 60 "${@:2}" -c tiny.hip
  assert_archs tiny.o gfx90a
  assert_equal "$(grep -cv '"tool":"hipshim"' "$HIPSHIM_LOG")" 1
}

@test "one binary acts as each tool by a plain link" {
  mkdir links
  for name in hipcc ld.lld ld.lld-19 lld; do ln -s "$TEST_PREFIX/bin/hipshim" links/$name; done
  builds_once "$PWD/links:$PATH"
  run env PATH="$PWD/links:$PATH" ld.lld-19 --version
  assert_output --partial 'LLD 19'
  run env PATH="$PWD/links:$PATH" lld -flavor gnu --version
  assert_output --partial 'LLD 14'
}

@test "itself twice on PATH, by a hard link, by a copy and from another install" {
  mkdir hard copy
  cp "$TEST_PREFIX/bin/hipshim" copy/hipcc
  ln copy/hipcc hard/hipcc
  cp -a "$TEST_PREFIX" other
  builds_once "$SHIMS:$SHIMS:$PWD/hard:$PWD/copy:$PWD/other/lib/hipshim/rocm/bin:$PATH"
  builds_once "$PWD/copy:$PWD/other/lib/hipshim/rocm/bin:$PWD/hard:$SHIMS:$PATH"
}

@test "neither program takes the other for the real tool, behind a symbolic or a hard link" {
  local wrapper=prefix/lib/hipshim/hipshim-wrapper
  cp -a "$TEST_PREFIX" prefix
  mkdir {soft,hard}-{tool,wrapper}
  ln -s ../prefix/bin/hipshim soft-tool/hipcc
  ln -s ../$wrapper soft-wrapper/hipcc
  ln prefix/bin/hipshim hard-tool/hipcc
  ln $wrapper hard-wrapper/hipcc
  links=$(printf '%s:' "$PWD"/{soft,hard}-{wrapper,tool})
  for program in prefix/bin/hipshim $wrapper; do
    HIPSHIM_LOG=$PWD/own.log PATH=$links$PATH $program exec hipcc -M tiny.hip
  done
  assert_equal "$(jq -r .real own.log | xargs)" '/usr/bin/hipcc /usr/bin/hipcc'
}

@test "wrapped twice" {
  builds_once "$SHIMS:$PATH" hipshim exec hipshim exec hipcc
  builds_once "$PATH" hipshim run -- hipshim run -- hipshim exec "$SHIMS/hipcc"
}

@test "ccache's links before and behind it" {
  mkdir ccache
  ln -s /usr/bin/ccache ccache/hipcc
  builds_once "$SHIMS:$PWD/ccache:$PATH"
  PATH=$PWD/ccache:$SHIMS:$PATH timeout 60 hipcc -c tiny.hip -o front.o
  assert_archs front.o gfx90a
}

@test "a wrapper script that calls the shim again" {
  write wrapper/hipcc '#!/bin/sh' "exec '$SHIMS/hipcc' \"\$@\""
  chmod +x wrapper/hipcc
  builds_once "$SHIMS:$PWD/wrapper:$PATH"
}

@test "with no real tool it exits 127 and says where it looked" {
  mkdir links empty
  ln -s "$TEST_PREFIX/bin/hipshim" links/ld.lld
  run -127 --separate-stderr env PATH="$PWD/links:$PWD/empty" ld.lld a.o
  refute_output
  assert_regex "$stderr" "cannot find the real ld.lld; looked in .*$PWD/empty"
  run -127 hipshim exec /no/such/hipcc -c tiny.hip
  assert_output --partial /no/such
}
