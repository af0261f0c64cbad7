# shellcheck disable=SC2016 # the activated shells expand the variables
load ../helper

setup() {
  start_in_sandbox
  use_rocm rocm
}

@test "overlay: a library that is added later shows in it, and one that is installed into it lands in ROCm" {
  top=$(overlay_top)
  touch rocm/lib/liblate.so "$top/lib/libmine.so"
  ls "$top/lib/liblate.so" rocm/lib/libmine.so
}

@test "overlay: removal leaves only the files that were added or changed" {
  copy_install prefix
  top=$(realpath "$(prefix/bin/hipshim setup)/..")
  write "$top/bin/mine" mine
  ln -s mine "$top/bin/my-link"
  rm "$top/bin/hipcc"
  write "$top/bin/hipcc" replaced
  run -0 prefix/bin/hipshim setup --remove
  assert_output --partial 'overlays is kept'
  assert_equal "$(find "${top%/*}" ! -type d -printf '%f\n' | sort | xargs)" 'hipcc mine my-link'
  assert [ ! -L prefix/lib/hipshim/rocm ]
}

@test "overlay: setup moves a folder at the fixed place aside, whole" {
  copy_install prefix
  fixed=$TEST_PREFIX/lib/hipshim/rocm
  for place in rocm.old rocm.old-2; do
    rm "$fixed"
    write "$fixed/lib/libmine.so" "for $place"
    run -0 prefix/bin/hipshim setup
    assert_output --partial "is now ${fixed%/*}/$place;"
    assert_has "prefix/lib/hipshim/$place/lib/libmine.so" "for $place"
  done
  assert_same_file "$fixed/include" rocm/include
}

@test "overlay: a compiler's name, its path and its resolved path are one compiler" {
  unset ROCM_PATH HIP_CLANG_PATH
  run -0 env PATH="$TEST_PREFIX/lib/hipshim/rocm/bin:/usr/lib/llvm-19/bin:/usr/bin" sh -ec \
    'for clang in clang "$(command -v clang)" "$(readlink -f "$(command -v clang)")"; do "$clang" -dumpversion; done'
  assert_equal "$(cut -d. -f1 <<<"$output" | xargs)" '19 19 19'
}

@test "overlay: with no ROCm it has no hipcc" {
  mkdir empty
  bin=$(env -u ROCM_PATH PATH="$PWD/empty" "$TEST_PREFIX/bin/hipshim" path)
  assert [ -d "$bin" ] && assert [ ! -e "$bin/hipcc" ]
}

@test "overlay: it avoids a home that has a blank, is noexec or is closed to other users" {
  mkdir 'Jo Smith' noexec
  mkdir -m 700 closed
  assert_regex "$(HOME="$PWD/Jo Smith" hipshim path)" "^$TMPDIR/hipshim-overlays"
  ((EUID != 0)) || assert_regex "$(HOME=$PWD/closed hipshim path)" "^$TMPDIR/hipshim-overlays"
  need_mounts
  HOME=$PWD/noexec unshare -rm sh -ec 'mount -t tmpfs -o noexec home "$HOME"; "$(hipshim path)/hipcc" --version'
}
