load ../helper

# The exact names in a range of the table's lines, with (no-) spelled both ways.
listed_flags() {
  sed -nE "$1 s/^drop = //p" "$TOP/rules/foreign/gcc_only_flags.ini" | tr ' ' '\n' | grep -v '[*<]' |
    sed -E '/\(no-\)/{h; s/\(no-\)//p; g; s/\(no-\)/no-/}'
}

@test "gcc-only-flags: Gentoo's, conda's and Bazel's flags give the object that a line without them gives" {
  fixture tiny.hip
  for toolchain in debian12 forky; do
    use_toolchain $toolchain
    bare hipcc --offload-arch=gfx90a -O2 -fuse-cuid=none -c tiny.hip -o plain.o
    cures gcc-only-flags 'unknown argument' hipcc --offload-arch=gfx90a -O2 -fuse-cuid=none -fipa-pta \
      -fgraphite-identity -floop-nest-optimize -fdevirtualize-at-ltrans -flto-partition=none \
      -fno-var-tracking-assignments -fno-canonical-system-headers -pass-exit-codes -mabm -mno-hle -c tiny.hip
    cmp plain.o tiny.o
  done
}

@test "gcc-only-flags: neither the oldest clang nor the newest takes a flag that is always dropped" {
  write plain.c 'int plain;'
  mapfile -t flags < <(listed_flags '1,/^\[when/')
  assert [ ${#flags[@]} -gt 200 ]
  for clang in clang-15 clang-22; do
    for flag in "${flags[@]}"; do
      [[ $flag == -fplugin=* ]] || echo "'$flag'"
    done | sort >listed
    $clang -### -c plain.c "${flags[@]}" 2>&1 | grep -E 'error:|not supported' | grep -oE "'[^']*'" | sort -u >refused
    assert_equal "$clang takes: $(comm -23 listed refused | xargs)" "$clang takes: "
  done
  maps "${flags[*]}" ''
}

@test "gcc-only-flags: a C file and a link through hipcc pass too" {
  write main.c 'int main(void) { return 0; }'
  cures gcc-only-flags -fipa-pta hipcc -fipa-pta -c main.c
  cures gcc-only-flags -flto-partition hipcc --offload-arch=gfx90a -flto-partition=none main.o -o app
  ./app
}

@test "gcc-only-flags: a flag that clang has learnt goes only on the older ones" {
  fixture tiny.hip
  cures gcc-only-flags 'unknown argument' hipcc --offload-arch=gfx90a -mtls-dialect=gnu2 -c tiny.hip
  use_toolchain opt19
  leaves_alone gcc-only-flags hipcc --offload-arch=gfx90a -mtls-dialect=gnu2 -c tiny.hip
}

@test "gcc-only-flags: what clang only warns of goes only under -Werror" {
  fixture tiny.hip
  local flags=(-ffat-lto-objects -fno-merge-constants -Wno-maybe-uninitialized -specs=hardened --param l1-cache-size=32)
  keeps "${flags[*]}"
  cures gcc-only-flags -Werror hipcc --offload-arch=gfx90a -Werror "${flags[@]}" -c tiny.hip
  keeps '-Werror --param ssp-buffer-size=4 --param=ssp-buffer-size=4'
}

@test "gcc-only-flags: no flag that waits for -Werror is an error without it" {
  write plain.c 'int plain;'
  mapfile -t flags < <(listed_flags '/^argument = -Werror/,$' | grep -vx -- --param)
  assert [ ${#flags[@]} -gt 100 ]
  for clang in clang-15 clang-22; do $clang -fsyntax-only plain.c "${flags[@]}" 2>/dev/null; done
  maps "-Werror ${flags[*]}" -Werror
}

@test "gcc-only-flags: an unknown flag, and one that changes the program, still fail" {
  fixture tiny.hip
  for flag in -fipa-nonsense -fabi-version=11 -fno-lifetime-dse -fhardened -mindirect-branch=thunk; do
    run ! shimmed hipcc --offload-arch=gfx90a $flag -fsyntax-only tiny.hip
    assert_output --partial "'$flag'"
  done
  keeps '-ftree-vectorize -fno-semantic-interposition -MT -fipa-pta'
}

@test "gcc-only-flags: a loop that must not become a call of memset stays a loop" {
  write clear.cpp 'void clear(char *p, long n) { while (n-- > 0) *p++ = 0; }'
  bare hipcc -x c++ -O2 -c clear.cpp
  assert_regex "$(nm clear.o)" 'U memset'
  cures gcc-only-flags 'unknown argument' hipcc -x c++ -O2 -fno-tree-loop-distribute-patterns -c clear.cpp
  assert_equal "$(nm --undefined-only clear.o)" ''
}
