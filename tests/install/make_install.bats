load ../helper

@test "make install: with DESTDIR it writes only there, readable by all, and the tree works at its PREFIX" {
  (umask 077 && top_make install DESTDIR="$PWD/my stage" PREFIX="$PWD/final")
  assert_equal "$(ls)" 'my stage'
  assert_equal "$(find "my stage$PWD/final" ! -perm -o+r)" ''
  refute [ -e "my stage$PWD/final/lib/hipshim/rocm" ]
  cp -R "my stage$PWD/final" final
  assert_link_cured final/bin/hipshim run --
  top_make uninstall DESTDIR="$PWD/my stage" PREFIX="$PWD/final"
  assert_equal "$(tree_of "my stage$PWD/final")" ''
}

@test "make install: the default PREFIX is /usr/local, and a tilde is the home folder" {
  top_make install DESTDIR="$PWD"
  usr/local/bin/hipshim --version
  # shellcheck disable=SC2088 # as sh and zsh pass it
  top_make install 'PREFIX=~/tools'
  "$HOME/tools/bin/hipshim" --version
}

@test "make install: a file of an older release goes" {
  top_make install PREFIX="$PWD/tools"
  touch tools/bin/older
  echo bin/older >>tools/share/hipshim/installed-files
  top_make install PREFIX="$PWD/tools"
  assert_equal "$(ls tools/bin)" hipshim
}

@test "an install still works after it has been moved" {
  top_make install PREFIX="$PWD/first"
  mv first second
  assert_link_cured env PATH="$PWD/second/lib/hipshim/rocm/bin:$PATH"
  assert_cures_founding_errors "$PWD/second/bin/hipshim"
}

@test "an install still works when copied into an image with another libc and another ROCm" {
  top_make install PREFIX="$PWD/built"
  cp -R built copied
  rm -r built
  use_toolchain forky
  refute [ "$(bare getconf GNU_LIBC_VERSION)" = "$(getconf GNU_LIBC_VERSION)" ]
  assert_atomics_cured copied/bin/hipshim run --
  assert_atomics_cured env PATH="$(bare copied/bin/hipshim setup):$PATH"
}

@test "an install starts in an image with no libc at all" {
  [[ ! ${SANITIZED:-} ]] || skip 'the sanitized binary is not static'
  need_mounts
  cp -R "$TEST_PREFIX" image
  run -0 unshare --map-root-user --root=image /bin/hipshim rules
  assert_line --partial abi-version
}
