# shellcheck disable=SC2016 # these names are meant to stay text
load ../helper

setup() {
  start_in_sandbox
  use_small_compiles
  CACHE=$HOME/.cache/hipshim
}

counted() { hipshim cache --json | jq -r ".$1"; }

age() { find "$1" -exec touch --no-dereference -d "$2 ago" {} +; }

@test "cache shows the size, and --clear empties it" {
  HIPSHIM_ARCH=gfx90a hipshim explain -- hipcc -c t.hip
  run -0 hipshim cache
  assert_line "Folder      $CACHE"
  assert_line --regexp '^Size +[0-9.]+ [KM]iB of 5.0 GiB$'
  (($(counted sizes.toolchain_answers) > 0))
  hipshim cache --clear
  assert_equal "$(counted size)" 0
}

@test "a config file or a variable with fast-exact is accepted, and fast mode stays on" {
  write old.ini 'fast-exact = off' 'HIPSHIM_FAST_EXACT=off' 'Fast_Exact = on' 'fast = on'
  HIPSHIM_CONFIG=old.ini HIPSHIM_FAST_EXACT=off run -0 hipshim explain -- "${COMPILE[@]}" -c t.hip
  assert_line --partial 'Fast mode runs these jobs'
}

@test "the size is read as people write it, and a mistake is named" {
  for row in 5G=5368709120 '500 MiB=524288000' 1.5kb=1536 $'2m\r=2097152' 0=0; do
    assert_equal "$(HIPSHIM_CACHE_SIZE=${row%=*} counted limit)" "${row#*=}"
  done
  for size in big -1G 5X 1e30; do HIPSHIM_CACHE_SIZE=$size refused "HIPSHIM_CACHE_SIZE: '$size' is not a size"; done
  HIPSHIM_JOBS=0 refused "HIPSHIM_JOBS: '0' is not a number of jobs"
  HIPSHIM_FAST=quick refused "HIPSHIM_FAST: 'quick' is not valid"
}

@test "old response files go, but not those of a running compile" {
  write slow/hipcc '#!/bin/sh' 'case $* in *-###*) exec /usr/bin/hipcc "$@" ;; *-DWAIT*) read -r _ <gate ;; esac'
  chmod +x slow/hipcc
  mkfifo gate
  export HIPSHIM_ARCH=gfx90a
  hipshim exec slow/hipcc -DWAIT -c t.hip -o 'running$.o' 3>&- &
  exec {gate}>gate
  hipshim exec slow/hipcc -c t.hip -o 'old$.o'
  age "$CACHE/files" '1 hour'
  HIPSHIM_CACHE_SIZE=1K hipshim exec slow/hipcc -c t.hip -o 'new$.o'
  assert_equal "$(grep -rhoE '[a-z]+\$' "$CACHE/files" | sort | xargs)" 'new$ running$'
  echo >&$gate
  wait
}

@test "an overlay is never removed, and takes no room from the rest" {
  mkdir -m 755 "$HOME/.cache" # root keeps overlays in a cache only if other users can reach it
  use_rocm rocm
  top=$(overlay_top)
  assert_regex "$top" "^$CACHE/overlays/"
  age "$CACHE/overlays" '2 years'
  write "$CACHE/files/0123/small" text
  age "$CACHE/files" '1 hour'
  HIPSHIM_CACHE_SIZE=200K hipshim cache
  assert [ -e "$CACHE/files/0123/small" ]
  run -0 hipshim cache --clear
  assert_output --partial "To remove them, delete $CACHE/overlays."
  "$top/bin/hipcc" --version
}
