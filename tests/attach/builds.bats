load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt22
  fixture tiny.hip
  amd_shaped_rocm rocm
  ROOT=$PWD/rocm BIN=$PWD/rocm/llvm/bin
  export ROCM_PATH=$ROOT HIP_CLANG_PATH=$BIN
  TINY=(-nogpuinc -nogpulib -c tiny.hip)
}

@test "attach: every name of the compiler is cured, and logged once, with and without the other ways in" {
  fails_bare gfx940 "$ROOT/bin/hipcc" --offload-arch=gfx940 "${TINY[@]}"
  ln -s "$BIN/clang" c++
  bare hipshim attach
  for tool in "$ROOT"/bin/{hipcc,amdclang++} "$BIN"/{clang,clang++,clang-22} ./c++; do
    rm -f tiny.o
    bare "$tool" --offload-arch=gfx940 "${TINY[@]}"
    assert_archs tiny.o gfx942
    assert_logged_once arch-retired
  done
  PATH=$ROOT/bin:$PATH
  for way in 'hipshim run --' 'hipshim exec' "env PATH=$(bare hipshim path):$PATH" 'env HIPSHIM_LAUNCHER=ccache'; do
    # shellcheck disable=SC2086 # several words
    bare $way hipcc --offload-arch=gfx940 "${TINY[@]}"
    assert_logged_once arch-retired
  done
}

@test "attach: off, audit and strict mean what they mean elsewhere" {
  bare hipshim attach
  HIPSHIM_MODE=off fails_bare gfx940 "$ROOT/bin/hipcc" --offload-arch=gfx940 "${TINY[@]}"
  assert_nothing_logged
  HIPSHIM_MODE=audit fails_bare gfx940 "$ROOT/bin/hipcc" --offload-arch=gfx940 "${TINY[@]}"
  assert_logged_once arch-retired
  HIPSHIM_MODE=strict run -3 bare "$ROOT/bin/hipcc" --offload-arch=gfx940 "${TINY[@]}"
}

@test "attach: a device link by ld.lld is cured" {
  unlinked_kernel
  fails_bare __oclc_ABI_version "$BIN/ld.lld" --no-undefined -shared k.o -o k.co
  bare hipshim attach
  bare "$BIN/ld.lld" --no-undefined -shared k.o -o k.co
  assert_constant k.co __oclc_ABI_version 500
}

@test "attach: CMake takes all the wanted archs, and any other caller of the enumerator gets the real answer" {
  write CMakeLists.txt 'cmake_minimum_required(VERSION 3.21)' 'project(p NONE)' \
    "execute_process(COMMAND $ROOT/bin/rocm_agent_enumerator -t GPU)"
  export HIPSHIM_ARCH=gfx90a,gfx942
  bare hipshim attach
  assert_equal "$(bare "$ROOT/bin/rocm_agent_enumerator")" gfx000
  HIPSHIM_MODE=off run -0 bare cmake -S . -B build
  refute_line gfx942
  assert_nothing_logged
  for way in bare shimmed; do
    run -0 $way cmake -S . -B build
    assert_equal "$(grep gfx <<<"$output" | xargs)" 'gfx000 gfx90a gfx942'
    assert_equal "$(grep -c enumerator-archs "$HIPSHIM_LOG")" 1
    rm "$HIPSHIM_LOG"
  done
}

# Each line needs the tool to see its own name or folder as before.
products_and_answers() {
  local flags tool
  for flags in -g '-g -no-canonical-prefixes' '-g -frecord-command-line -grecord-command-line -MJ entry.json'; do
    for tool in "$ROOT"/bin/{hipcc,amdclang++} "$BIN/clang"; do
      # shellcheck disable=SC2086 # several words
      bare "$tool" $flags -MD --offload-arch=gfx90a "${TINY[@]}"
      cat tiny.o tiny.d | sha256sum
    done
  done
  grep -o '"arguments": [^,]*' entry.json
  for tool in clang clang++ clang-cpp amdclang++; do
    bare "$BIN/$tool" --version
    bare "$BIN/$tool" -E -dM -x c /dev/null | grep FROM_ || true
    bare "$BIN/$tool" missing.c 2>&1 || echo "status $?"
  done
  for tool in ld.lld wasm-ld lld; do bare "$BIN/$tool" --help 2>&1 | sed -n '1,12p'; done
  bare "$BIN/clang++" -print-resource-dir
  bare "$ROOT/bin/hipconfig" --hipclangpath
  realpath "$ROOT/bin/hipcc" "$BIN/clang++"
  bare "$BIN/clang++" -fuse-ld=lld -fno-integrated-cc1 main.cpp -o main
  ./main && sha256sum main
}

@test "attach: objects, programs and messages equal the bare ones" {
  write main.cpp 'int main() { delete new int; }'
  write "$BIN/clang.cfg" -DFROM_C_CONFIG
  write "$BIN/clang++.cfg" -DFROM_CXX_CONFIG '-I<CFGDIR>'
  products_and_answers >before
  assert_has before FROM_CXX_CONFIG
  bare hipshim attach
  products_and_answers >after
  diff before after
  assert_nothing_logged
}

@test "attach: another user with an empty environment gets a cure that needs hipshim's headers, after hipshim is gone" {
  ((EUID == 0)) || skip_outside_ci 'only root can become another user'
  cp -R "$TEST_PREFIX" private
  (umask 077 && bare private/bin/hipshim attach)
  rm -r private
  mv rocm moved
  fixture wide_access.hip
  chmod a+x "$BATS_RUN_TMPDIR" && chmod a+w .
  bare setpriv --reuid=65534 --regid=65534 --clear-groups env -i moved/llvm/bin/clang++ --rocm-path="$PWD/moved" \
    -O2 --offload-arch=gfx950 --cuda-device-only -S wide_access.hip -o wide.s
  assert_has wide.s '_load_dwordx4 .* sc1'
}

@test "attach: links that leave the root are replaced, and what they lead to is not" {
  use_private_copy
  unset ROCM_PATH HIP_CLANG_PATH
  before=$(snapshot "$OPT" && snapshot /usr/lib/llvm-22/bin)
  run -0 bare hipshim attach
  assert_line 'attached /opt/rocm/lib/llvm/bin/clang++'
  bare env -i /opt/rocm/llvm/bin/clang++ --offload-arch=gfx941 "${TINY[@]}"
  assert_archs tiny.o gfx942
  bare hipshim detach
  assert_equal "$(snapshot "$OPT" && snapshot /usr/lib/llvm-22/bin)" "$before"
}

@test "attach: ccache's fingerprint follows the real compiler, not the shim in its place" {
  bare hipshim attach
  before=$(bare hipshim fingerprint "$ROOT/bin/hipcc")
  touch -d tomorrow "$BIN/lld.unshimmed"
  assert_not_equal "$(bare hipshim fingerprint "$ROOT/bin/hipcc")" "$before"
}
