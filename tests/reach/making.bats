# shellcheck disable=SC2016 # the inner shells expand the variables
load ../helper

# Root uses the cache for overlays only if other users can enter it.
setup() {
  start_in_sandbox
  mkdir "$HOME/.cache"
}

overlays_in_cache() { find "$HOME/.cache/hipshim/overlays" -mindepth 1 -maxdepth 1 | sort; }

# A folder that other users can reach, unlike the test's own.
use_open_dir() {
  ((EUID == 0)) || skip_outside_ci "only root can act as another user"
  OPEN_DIR=$(mktemp -d /tmp/hipshim-open.XXXXXX)
  chmod 755 "$OPEN_DIR"
}

teardown() { [[ ! ${OPEN_DIR:-} ]] || rm -rf "$OPEN_DIR"; }

as_nobody() {
  setpriv --reuid=65534 --regid=65534 --clear-groups env HOME=/nonexistent TMPDIR=/tmp HIPSHIM_LOG=off "$@"
}

@test "overlay: the install's own is at a fixed place, and needs no cache" {
  assert_equal "$(hipshim path)" "$TEST_PREFIX/lib/hipshim/rocm/bin"
  assert [ ! -e "$HOME/.cache/hipshim/overlays" ]
}

@test "overlay: it moves with the install" {
  fixture tiny.hip
  copy_install moved
  assert_equal "$(overlay_top)" "$TEST_PREFIX/lib/hipshim/rocm"
  HIPSHIM_ARCH=gfx90a with_path hipcc -c tiny.hip
  assert_archs tiny.o gfx90a
}

@test "overlay: hipshim may be installed in the ROCm root itself" {
  use_rocm rocm
  cp -R "$TEST_PREFIX"/{bin,share} rocm
  assert_equal "$(rocm/bin/hipshim setup)" "$ROCM_PATH/lib/hipshim/rocm/bin"
  assert_equal "$(rocm/bin/hipshim path)" "$ROCM_PATH/lib/hipshim/rocm/bin"
}

@test "overlay: sixteen first uses at once all get the same whole one" {
  use_rocm rocm
  pids=()
  for i in {1..16}; do
    (bin=$(hipshim path) && ls -L "$bin"/../{bin/hipcc,llvm/bin/ld.lld,share/hip} && echo "$bin" >"got.$i") &
    pids+=($!)
  done
  for pid in "${pids[@]}"; do wait "$pid"; done
  assert_equal "$(cat got.* | uniq -c | xargs)" "16 $(overlays_in_cache)/bin"
}

@test "overlay: an upgrade of ROCm gives a new one, and leaves the old to the builds that use it" {
  use_rocm rocm
  old=$(overlay_top)
  assert_equal "$(overlay_top)" "$old"
  touch rocm/bin/rocprof
  assert_same_file "$(overlay_top)/bin/rocprof" rocm/bin/rocprof
  "$old/bin/hipcc" --version
}

@test "overlay: after an upgrade of hipshim no shim is the old one" {
  copy_install prefix
  echo newer >>prefix/lib/hipshim/hipshim-wrapper
  top=$(overlay_top)
  cmp "$top/bin/hipcc" prefix/lib/hipshim/hipshim-wrapper
  cmp "$top/llvm/bin/clang++" prefix/lib/hipshim/hipshim-wrapper
}

@test "overlay: setup points the fixed one at a new overlay, and leaves the old as it is" {
  use_rocm rocm
  copy_install prefix
  old=$(realpath "$(prefix/bin/hipshim setup)")
  touch rocm/bin/rocprof
  assert_equal "$(prefix/bin/hipshim setup)" "$TEST_PREFIX/lib/hipshim/rocm/bin"
  assert_same_file prefix/lib/hipshim/rocm/bin/rocprof rocm/bin/rocprof
  assert_equal "$(overlay_top)" "$TEST_PREFIX/lib/hipshim/rocm"
  assert_equal "$(with_path hipconfig --path)" "$TEST_PREFIX/lib/hipshim/rocm"
  assert [ ! -e "$old/rocprof" ]
  "$old/hipcc" --version
  rm rocm/bin/rocprof
  assert_equal "$(realpath "$(prefix/bin/hipshim setup)")" "$old"
}

@test "overlay: the fixed one outlives an upgrade that moves /opt/rocm" {
  fixture tiny.hip
  copy_rocm opt/rocm-6.4.0
  ln -s rocm-6.4.0 opt/rocm
  mount_over /opt opt
  export ROCM_PATH=/opt/rocm HIP_CLANG_PATH=/opt/rocm/lib/llvm/bin HIPSHIM_ARCH=gfx90a
  copy_install prefix
  bin=$(hipshim_in_toolchain setup)
  mv opt/rocm-6.4.0 opt/rocm-6.4.1
  ln -sfn rocm-6.4.1 opt/rocm
  bare "$bin/hipcc" -c tiny.hip
  assert_archs tiny.o gfx90a
}

@test "overlay: a PATH prefix that was made for another ROCm does not mix the two" {
  fixture tiny.hip
  for name in rocm-1 rocm-2; do copy_rocm opt/$name; done
  ln -s rocm-1 opt/rocm
  mount_over /opt opt
  export ROCM_PATH=/opt/rocm HIP_CLANG_PATH=/opt/rocm-1/lib/llvm/bin HIPSHIM_ARCH=gfx90a
  copy_install prefix
  top=$(dirname "$(hipshim_in_toolchain setup)")
  compile=(hipcc -I"$top/include" -nogpuinc -c tiny.hip)
  unset ROCM_PATH
  bare env PATH="$top/bin:/opt/rocm-1/bin:/usr/bin" "${compile[@]}"
  run -2 bare env PATH="$top/bin:/opt/rocm-2/bin:/usr/bin" "${compile[@]}"
  assert_output --partial '/opt/rocm and /opt/rocm-2'
  run -0 "$TEST_PREFIX/bin/hipshim" diagnose <<<"$output"
  assert_output --partial stale-overlay
  bare env PATH="$top/bin:/opt/rocm-2/bin:/usr/bin" hipcc -nogpuinc -c tiny.hip
  export ROCM_PATH=/opt/rocm
  with_overlay env ROCM_PATH=/opt/rocm-1 /opt/rocm-1/bin/hipcc -nogpuinc -c tiny.hip
  run ! with_overlay env ROCM_PATH=/opt/rocm-2 /opt/rocm-2/bin/hipcc -nogpuinc -c tiny.hip
  assert_output --partial '/opt/rocm and /opt/rocm-2'
  refute_output --partial nvcc

  ln -sfn rocm-2 opt/rocm
  run -2 bare "$top/llvm/bin/clang++" -nogpuinc -nogpulib -c tiny.hip
  assert_output --partial '/opt/rocm and /opt/rocm-1'
  HIP_CLANG_PATH=/opt/rocm-2/lib/llvm/bin hipshim_in_toolchain setup
  bare "$top/llvm/bin/clang++" -nogpuinc -nogpulib -c tiny.hip
  assert_archs tiny.o gfx90a
}

@test "overlay: one that is damaged or that others can write is left as it is, and another is made" {
  use_rocm rocm
  top=$(overlay_top)
  listing() { find "$top" -printf '%P %y %m %s %l\n' | grep -v ' d ' | sort && find "$top" ! -type l -perm /022; }
  whole=$(listing)
  for damage in 'rm include' 'ln -sfn /bin/true bin/.hipshim-tools/hipcc' \
    'truncate -s 100 bin/hipcc' 'chmod o+w bin' 'chmod g+w bin/hipcc' 'chmod o+w .'; do
    (cd "$top" && $damage)
    damaged=$(listing)
    next=$(overlay_top)
    assert_equal "$(listing)" "$damaged"
    top=$next
    assert_equal "$(listing)" "$whole"
  done
}

@test "overlay: a fixed one that others can write, or that another user owns, is passed over" {
  ((EUID == 0)) || skip_outside_ci "only root can give a file away"
  copy_install prefix
  fixed=$TEST_PREFIX/lib/hipshim/rocm
  chmod o+w "$fixed/bin"
  assert_equal "$(overlay_top)" "$(overlays_in_cache)"
  chmod o-w "$fixed/bin"
  assert_equal "$(overlay_top)" "$fixed"
  chown 65534 "$fixed/bin/hipcc"
  assert_equal "$(overlay_top)" "$(overlays_in_cache)"
}

@test "overlay: without a cache to trust, it goes into one private temporary folder" {
  use_rocm rocm
  mkdir -p "$HOME/.cache/hipshim"
  chmod 777 "$HOME/.cache/hipshim"
  mkdir -m 777 "$TMPDIR/hipshim-overlays.others"
  top=$(overlay_top)
  assert_equal "$(dirname "$top" | xargs stat -c '%a %u')" "$((EUID ? 700 : 711)) $EUID"
  assert_equal "${top%/hipshim-overlays.*}" "$TMPDIR"
  assert_equal "$(overlay_top)" "$top"
  assert_equal "$(find "$HOME/.cache/hipshim" "$TMPDIR/hipshim-overlays.others" -mindepth 1)" ''
}

@test "overlay: with nowhere to write, the message names the fix" {
  use_rocm rocm
  need_mounts
  run unshare -rm sh -ec 'for dir in /var/tmp /tmp; do mount --bind $dir $dir; mount -o remount,bind,ro $dir; done
    HOME=/proc TMPDIR=/proc hipshim path'
  assert_failure 1
  assert_output --partial 'set XDG_CACHE_HOME to a folder that you can write'
}

@test "overlay: one that root made under a strict umask serves a user with no home" {
  use_open_dir
  cd "$OPEN_DIR"
  copy_install prefix
  prefix/bin/hipshim setup --remove
  bin=$(umask 077 && prefix/bin/hipshim setup)
  install -d -o 65534 work
  cd work
  fixture tiny.hip
  assert_equal "$(as_nobody "$TEST_PREFIX/bin/hipshim" path)" "$bin"
  as_nobody PATH="$bin:$PATH" HIPSHIM_ARCH=gfx90a hipcc -c tiny.hip
  assert_archs tiny.o gfx90a
}

@test "overlay: a maker that is killed leaves no overlay, and the next one sweeps up" {
  use_rocm rocm
  for call in symlink:when=20 rename:when=1; do
    rm -rf "$HOME/.cache/hipshim/overlays"
    run strace -o /dev/null -e inject="$call:signal=KILL" hipshim path
    assert_failure 137
    assert_equal "$(overlays_in_cache)" "$HOME/.cache/hipshim/overlays/.unfinished"
    top=$(overlay_top)
    assert_equal "$(overlays_in_cache)" "$top"
  done
  assert_equal "$(ls -A "$TMPDIR")" ''
}
