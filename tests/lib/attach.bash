# ROCm trees that a test may attach.

# snapshot DIR: every entry's type, mode, owner and link target, and each file's inode, links, size and time.
snapshot() {
  find "$1" -type d -printf '%P %y %m %u\n' -o -printf '%P %y %m %u %l %i %n %s %T@\n' | sort
}

# amd_shaped_rocm DIR: for the opt22 toolchain. As in AMD's packages, clang-22 and lld are files and the other names are links.
amd_shaped_rocm() {
  local bin=$1/lib/llvm/bin debian=/usr/lib/llvm-22 name
  mkdir -p "$bin" "$1/lib/llvm/lib"
  cp -R "$TOOLCHAINS/opt22/rocm"/{bin,.info} "$1"
  ln -s /opt/rocm/{amdgcn,include,share} lib/llvm "$1"
  ln -s "$debian/lib/clang" "$1/lib/llvm/lib"
  cp "$debian/bin/clang" "$bin/clang-22"
  cp -P "$debian"/bin/{clang-offload-bundler,llvm-objcopy,lld,ld.lld,wasm-ld} "$bin"
  cc -o "$bin/amdllvm" "$TOP/tests/toolchains/therock/amdllvm.c"
  ln -s clang-22 "$bin/clang"
  for name in clang++ clang-cpp "$(cd "$TOOLCHAINS/opt22/rocm/lib/llvm/bin" && ls -d clang++-*)"; do ln -s clang "$bin/$name"; done
  ln -s amdllvm "$bin/amdclang++"
  ln -s ../lib/llvm/bin/amdclang++ "$1/bin"
}

# stub_rocm DIR: scripts that print their tool's name, for tests of the files alone.
stub_rocm() {
  local tool
  for tool in bin/hipcc lib/llvm/bin/clang-19; do
    write "$1/$tool" '#!/bin/sh' "echo real ${tool##*/}"
    chmod 755 "$1/$tool"
  done
  ln -s clang-19 "$1/lib/llvm/bin/clang++"
  ln -s hipcc "$1/bin/hipconfig"
}

assert_stubs_work() {
  assert_equal "$("$1/bin/hipcc" --version), $("$1/lib/llvm/bin/clang++" --version)" 'real hipcc, real clang-19'
}

# assert_logged_once RULE: the log has one record of a compile, and RULE fired. The log is then emptied.
assert_logged_once() {
  assert_fired "$1"
  assert_equal "$(grep -cE '(tiny|kernel)[.]hip' "$HIPSHIM_LOG")" 1
  : >"$HIPSHIM_LOG"
}

# in_system COMMAND...: runs it on this system, but what it writes there stays in the test's own folder.
in_system() { "$TOP/tests/install/throwaway-system" "$BATS_TEST_TMPDIR/layers" "$@"; }

need_throwaway_system() {
  ((EUID == 0)) || skip_outside_ci 'dpkg needs root'
  in_system true || skip_outside_ci 'overlay mounts, which keep dpkg off this machine, are not allowed here'
  in_system rm -f /var/lib/man-db/auto-update # it is slow
}
