# shellcheck disable=SC2016 # the activated shells expand the variables
load ../helper

setup() {
  start_in_sandbox
  use_rocm rocm
}

# The parts of the first release's fixed overlay that differ from the present layout.
make_old_overlay() {
  copy_install prefix
  FIXED=$TEST_PREFIX/lib/hipshim/rocm
  rm -r "$FIXED"
  mkdir -p "$FIXED"/{host,lib/llvm/bin}
  cp "$TEST_PREFIX/bin/hipshim" "$FIXED/host"
  ln -s ../../.. "$FIXED/.hipshim-prefix"
  ln -s "$ROCM_PATH" "$FIXED/.hipshim-real"
  ln -s "$ROCM_PATH"/lib/libamdhip64.so* "$FIXED/lib"
  ln -s lib/llvm "$FIXED/llvm"
  ln -s ../../../host/hipshim "$FIXED/lib/llvm/bin/clang++"
}

@test "overlay: a library that is added later shows in it, and one that is installed into it lands in ROCm" {
  top=$(overlay_top)
  touch rocm/lib/liblate.so "$top/lib/libmine.so"
  ls "$top/lib/liblate.so" rocm/lib/libmine.so
}

@test "overlay: a file that it did not make survives a repair" {
  top=$(overlay_top)
  write "$top/bin/mine" mine
  rm "$top/include" "$top/bin/rocm_agent_enumerator"
  write "$top/bin/rocm_agent_enumerator" replaced
  run -0 hipshim path
  assert_output --partial "are now in $top.kept-"
  assert_equal "$(cat "$top/bin/mine" "$top".kept-*/bin/rocm_agent_enumerator | xargs)" 'mine replaced'
  assert_same_file "$top/include" rocm/include
}

@test "overlay: one of the first release keeps its paths and the files that it swallowed" {
  make_old_overlay
  write "$FIXED/lib/libmine.so.1" mine
  ln -s libmine.so.1 "$FIXED/lib/libmine.so"
  for _ in 1 2; do assert_equal "$(prefix/bin/hipshim setup 2>&1)" "$FIXED/bin"; done
  assert_has "$FIXED/lib/libmine.so" mine
  write k.hip '__attribute__((device)) int k;'
  HIPSHIM_ARCH=gfx90a "$FIXED/lib/llvm/bin/clang++" -nogpuinc -nogpulib -c k.hip
  assert_archs k.o gfx90a
  prefix/bin/hipshim setup --remove
  assert_equal "$(find "$FIXED" ! -type d -printf '%P\n' | sort | xargs)" 'lib/libmine.so lib/libmine.so.1'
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
