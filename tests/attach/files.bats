load ../helper

setup() {
  start_in_sandbox
  stub_rocm rocm
  BEFORE=$(snapshot rocm)
}

assert_attached() { assert_equal "$(grep -lF 'hipshim attach stamp' "$1"/{bin/hipcc,lib/llvm/bin/clang-19} | wc -l)" 2; }

assert_as_before() { assert_equal "$(snapshot rocm)" "$BEFORE"; }

as_nobody() {
  chmod a+x "$BATS_RUN_TMPDIR"
  if ((EUID)); then "$@"; else setpriv --reuid=65534 --regid=65534 --clear-groups "$@"; fi
}

@test "attach: twice is the same as once, detach gives the tree back, and nothing else changes" {
  outside=$(snapshot "$HOME")
  run -0 hipshim attach --root rocm/
  assert_line "attached $PWD/rocm/lib/llvm/bin/clang-19"
  assert_equal "$(snapshot "$HOME")" "$outside"
  assert_attached rocm
  assert_stubs_work rocm
  once=$(snapshot rocm)
  ln -s rocm link
  hipshim attach --root link
  assert_equal "$(snapshot rocm)" "$once"
  hipshim detach --root rocm
  assert_as_before
  run -0 hipshim detach --root rocm
  assert_output "$PWD/rocm is not attached"
}

@test "attach: a file that shares its inode with a package cache is never written" {
  cp -al rocm cache
  BEFORE=$(snapshot rocm)
  hipshim attach --root rocm
  assert_equal "$(head -n 1 cache/bin/hipcc)" '#!/bin/sh'
  hipshim detach --root rocm
  assert_as_before
}

# kill_at_each_step COMMAND PREPARE: kills the command before each call that changes one of the tools.
kill_at_each_step() {
  local call count kills=0
  for call in linkat rename unlink; do
    for ((count = 1; ; count++)); do
      "$2"
      run strace -qq -o /dev/null -e "trace=$call" -e "inject=$call:signal=KILL:when=$count" \
        --trace-path="$PWD/rocm/"{bin/hipcc,lib/llvm/bin/clang-19,.hipshim-attach/tools}{,.unshimmed,.hipshim-new} hipshim "$1" --root rocm
      ((status)) || break
      ((++kills))
      assert_stubs_work rocm
      if ((count % 2)); then hipshim attach --root rocm && assert_attached rocm && assert_stubs_work rocm; fi
      hipshim detach --root rocm
      assert_as_before
    done
  done
  ((kills >= 2))
}

@test "attach: a kill at any step leaves working tools, and either command can follow" {
  kill_at_each_step attach true
}

@test "detach: a kill at any step leaves working tools, and either command can follow" {
  attach_first() { hipshim attach --root rocm; }
  kill_at_each_step detach attach_first
}

@test "attach: several at once give what one gives" {
  seq 4 | xargs -P 4 -I{} hipshim attach --root rocm
  assert_stubs_work rocm
  seq 4 | xargs -P 4 -I{} hipshim detach --root rocm
  assert_as_before
}

@test "attach: after an upgrade has overwritten a tool, both commands keep the new one" {
  for command in attach detach; do
    hipshim attach --root rocm
    rm rocm/bin/hipcc
    write rocm/bin/hipcc '#!/bin/sh' "echo newer before $command" && chmod +x rocm/bin/hipcc
    hipshim $command --root rocm
    assert_equal "$(rocm/bin/hipcc --version)" "newer before $command"
  done
  assert_equal "$(find rocm -name '*shim*')" ''
}

@test "attach: a newer hipshim replaces the older one, and the copy in the ROCm can detach it" {
  cp -R "$TEST_PREFIX" older
  echo older | tee -a older/bin/hipshim >>older/lib/hipshim/hipshim-wrapper
  touch older/share/hipshim/include/retired.h
  older/bin/hipshim attach --root rocm
  hipshim attach --root rocm
  assert_equal "$(stat -c %s rocm/bin/hipcc)" "$(stat -c %s "$TEST_PREFIX/lib/hipshim/hipshim-wrapper")"
  assert_equal "$(find rocm -name retired.h)" ''
  assert_stubs_work rocm
  rocm/.hipshim-attach/bin/hipshim detach --root rocm
  assert_as_before
}

@test "attach: a tool that someone has copied elsewhere works, also after detach" {
  hipshim attach --root rocm
  cp rocm/bin/hipcc .
  assert_equal "$(./hipcc --version)" 'real hipcc'
  hipshim detach --root rocm
  assert_equal "$(./hipcc --version)" 'real hipcc'
}

@test "attach: a missing real tool is named, and detach removes its shim" {
  hipshim attach --root rocm
  rm rocm/bin/hipcc.unshimmed
  run -127 rocm/bin/hipcc --version
  assert_output --partial 'hipcc.unshimmed, is gone'
  hipshim detach --root rocm
  refute [ -e rocm/bin/hipcc ]
}

@test "attach: a script that goes by its own name is refused, and the tree is left as it was" {
  # shellcheck disable=SC2016 # the script expands it
  write rocm/lib/llvm/bin/clang-19 '#!/bin/sh' '[ "${0##*/}" = clang-19 ]'
  BEFORE=$(snapshot rocm)
  run -1 hipshim attach --root rocm
  assert_output --partial 'clang-19 does not work under another name'
  assert_as_before
}

@test "attach: a ROCm that cannot be written, in whole or in part, is an error and stays as it is" {
  ((EUID)) || chown -R 65534 rocm
  chmod a-w rocm/lib/llvm/bin
  BEFORE=$(snapshot rocm)
  run -1 as_nobody hipshim attach --root rocm
  assert_output --regexp "cannot write to $PWD/rocm/lib/llvm/bin: Permission denied.*hipshim run"
  assert_as_before
  chmod u+w rocm/lib/llvm/bin
}

@test "attach: what root attached, the ROCm's owner can detach" {
  ((EUID)) || chown -hR 65534:65534 rocm
  BEFORE=$(snapshot rocm)
  hipshim attach --root rocm
  as_nobody hipshim detach --root rocm
  assert_as_before
}

@test "attach: a full disk is an error that leaves the tree as it was" {
  need_mounts
  mkdir small
  size=$(($(stat -c %s "$TEST_PREFIX/bin/hipshim") + $(stat -c %s "$TEST_PREFIX/lib/hipshim/hipshim-wrapper") * 5 / 2))
  run -0 unshare --mount --map-root-user sh -c \
    "mount -t tmpfs -o size=$size none small && cp -a rocm small && ! hipshim attach --root small/rocm && diff -r rocm small/rocm"
  assert_output --partial 'No space left'
}

@test "attach: a root that is no ROCm is a usage error" {
  mkdir empty
  run -2 hipshim attach --root empty
  assert_output --partial 'has no hipcc and no clang of a ROCm'
  run -2 hipshim attach --root missing
  assert_output --partial 'No such file'
  run -2 hipshim attach --root ''
  run -2 hipshim attach --root "$TEST_PREFIX/lib/hipshim/rocm"
  assert_output --partial 'name the real ROCm'
  assert_equal "$(ls -A empty)" ''
}

@test "attach: odd characters in the root stay text, and a folder that is a link out of it is left alone" {
  root=$'a b\'"$HOME *[x]\\ é'
  mkdir "$root"
  cp -a rocm/bin "$root"
  ln -s ../rocm/lib "$root"
  run -0 hipshim attach --root "$root"
  assert_stubs_work "$root"
  assert_as_before
  eval "${lines[-1]#*run: }"
  diff -r rocm "$root"
}

@test "attach: a conda environment has its clang in bin" {
  mkdir -p env/conda-meta
  cp -a rocm/bin env
  cp -a rocm/lib/llvm/bin env
  run -0 hipshim attach --root env
  assert_line "attached $PWD/env/bin/clang-19"
  assert_equal "$(env/bin/clang++ --version)" 'real clang-19'
}

@test "attach: pip's devel package, hard-linked from an attached core, runs its own files and detaches" {
  site=venv/lib/python3.12/site-packages
  mkdir -p $site
  mv rocm $site/_rocm_sdk_core
  # shellcheck disable=SC2016 # the script expands it
  write $site/_rocm_sdk_core/bin/hipcc '#!/bin/sh' 'dirname "$0"'
  hipshim attach --root venv
  cp -al $site/_rocm_sdk_{core,devel}
  find $site/_rocm_sdk_devel -name '*shim*' -prune -exec rm -r {} +
  assert_equal "$($site/_rocm_sdk_devel/bin/hipcc --version)" "$PWD/$site/_rocm_sdk_devel/bin"
  hipshim detach --root venv
  assert_equal "$(snapshot $site/_rocm_sdk_devel)" "$(snapshot $site/_rocm_sdk_core)"
  assert_equal "$(grep -rlF 'hipshim attach stamp' venv)" ''
}

@test "make install renews a ROCm that it attached, and make uninstall detaches it" {
  top_make install PREFIX="$PWD/rocm"
  rocm/bin/hipshim attach --root rocm
  echo older >>rocm/bin/hipcc
  top_make install PREFIX="$PWD/rocm"
  assert_equal "$(stat -c %s rocm/bin/hipcc)" "$(stat -c %s rocm/lib/hipshim/hipshim-wrapper)"
  top_make uninstall PREFIX="$PWD/rocm"
  assert_as_before
}

@test "attach: a pip ROCm without hipcc gets hipshim's own, on the environment's PATH, until detach" {
  tree=venv/lib/python3.12/site-packages/_rocm_sdk_devel
  mkdir -p venv/bin $tree
  mv rocm/lib $tree
  before=$(snapshot venv)
  hipshim attach --root venv
  once=$(snapshot venv)
  hipshim attach --root venv
  assert_equal "$(snapshot venv)" "$once"
  assert_equal "$(venv/bin/hipconfig --rocmpath)" "$PWD/$tree"
  assert_equal "$(venv/bin/hipcc -c k.hip)" 'real clang-19'
  hipshim detach --root venv
  assert_equal "$(snapshot venv)" "$before"
}

@test "attach: an upgrade that copies only newer files replaces the tools" {
  touch -d 2020-01-01 rocm/bin/hipcc
  write new/bin/hipcc '#!/bin/sh' 'echo new hipcc' && chmod +x new/bin/hipcc
  touch -d 2021-01-01 new/bin/hipcc
  hipshim attach --root rocm
  cp -au new/. rocm
  hipshim detach --root rocm
  assert_equal "$(rocm/bin/hipcc)" 'new hipcc'
}

@test "attach: ccache misses for amdllvm's names, and the user is told of wrappers" {
  write rocm/lib/llvm/bin/amdllvm '#!/bin/sh' 'exec clang-15 "$@"' && chmod +x rocm/lib/llvm/bin/amdllvm
  ln -s amdllvm rocm/lib/llvm/bin/amdclang
  write k.c 'int k;' && touch -d 2020-01-01 k.c
  ccache rocm/lib/llvm/bin/amdclang -c k.c
  run -0 hipshim attach --root rocm
  assert_line --partial 'run: ccache --clear'
  ccache rocm/lib/llvm/bin/amdclang -c k.c
  assert_regex "$(ccache --print-stats)" $'\ncache_miss\t2'
}

@test "attach: a tool that was bundled for another machine says what it is" {
  hipshim attach --root rocm
  mkdir bundle && cp -L rocm/lib/llvm/bin/clang++ bundle
  rm -r rocm
  run -127 bundle/clang++ --version
  assert_output --partial "copy $PWD/rocm/lib/llvm/bin/clang-19.unshimmed in its place"
}
