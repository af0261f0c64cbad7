# shellcheck disable=SC2016 # these words are meant to stay text
load ../helper

setup() {
  start_in_sandbox
  SHIMS=$(hipshim path)
}

# tool NAME LINE...: a script in place of the real NAME.
tool() {
  watch_tool "$1"
  write "$BATS_TEST_TMPDIR/stubs/$1" '#!/bin/bash' "${@:2}"
}

through_shim() { PATH=$SHIMS:$PATH "$@"; }

@test "a command that no rule changes arrives byte for byte, response files unexpanded" {
  write flags -DIN_FILE
  words=(@flags '' ' ' $'new\nline' $'\xff\xfe' '$HOME' '*' '!#:+' -fPIC '-Wl,-z,now' -- -odd.c -)
  for name in hipcc ld.lld ld.lld-15 lld clang++; do
    watch_tool $name
    through_shim $name "${words[@]}"
    assert_seen "${words[@]}"
  done
  assert_nothing_logged
}

@test "the exit status, output and signal are the real tool's" {
  tool ld.lld 'echo out; echo err >&2; exit 42'
  run --separate-stderr through_shim ld.lld a.o
  assert_equal "$status $output $stderr" '42 out err'
  tool ld.lld 'kill -TERM $$'
  run through_shim python3 -c 'import subprocess; print(subprocess.run(["ld.lld", "a.o"]).returncode)'
  assert_output -15
}

@test "the shim leaves no parent behind" {
  tool ld.lld 'echo $$'
  run through_shim bash -c 'echo $$; exec ld.lld a.o'
  assert_equal "${lines[0]}" "${lines[1]}"
}

@test "stdin reaches a compile that is changed" {
  use_toolchain forky
  HIPSHIM_ARCH=gfx90a shimmed hipcc --cuda-device-only -x hip -S - -o k.s <"$TOP/tests/fixtures/tiny.hip"
  assert_has k.s 'amdgcn_target.*gfx90a'
  assert_has k.s answer
}

@test "make's jobserver descriptors survive, and no others are added" {
  tool hipcc '[[ $* != *-###* ]] || exit 0' 'ls /proc/$$/fd >"$OUT"'
  write Makefile 'all:' $'\t+@OUT=bare "$$STUB" -c k.hip' $'\t+@OUT=shimmed hipcc -c k.hip'
  STUB=$(command -v hipcc) HIPSHIM_ARCH=gfx90a through_shim make -j2
  assert_fired arch-fill
  diff bare shimmed
}

@test "a piped response file is read once by us and once more by the tool" {
  write t.c 'int value = VALUE;'
  shimmed clang-15 -S t.c @<(echo -DVALUE=4242)
  assert_has t.s 4242
}

@test "probes answer as they do without the shim" {
  export HIPSHIM_ARCH=gfx90a
  for toolchain in debian12 forky; do
    use_toolchain $toolchain
    for probe in 'hipcc --version' 'hipcc -dumpmachine' 'hipcc -print-resource-dir' 'hipcc -v' \
      'hipcc -print-file-name=libc.so -x hip' 'c++ --version'; do
      assert_equal "$(shimmed sh -c "$probe 2>&1; echo \$?" | sed 's|/tmp/[^ "]*||g')" \
        "$(bare sh -c "$probe 2>&1; echo \$?" | sed 's|/tmp/[^ "]*||g')"
    done
  done
  use_toolchain debian12
  assert_equal "$(shimmed ld.lld --version)" "$(ld.lld --version)"
  assert_nothing_logged
}

@test "a flag that is meant to fail still fails" {
  fixture tiny.hip
  run ! shimmed hipcc --offload-arch=gfx90a -fno-such-flag -c tiny.hip
  run ! shimmed hipcc --offload-arch=gfx90a -mllvm -no-such-option -c tiny.hip
}
