load ../helper

# example N: the Nth sh block of the README.
example() { awk -v wanted="$1" '/^```/ { inside = /sh$/ && ++seen == wanted; next } inside' "$TOP/README.md"; }

@test "README: every example is one that a test below runs" {
  assert_equal "$(grep -c '^```.' "$TOP/README.md")" 2
}

@test "README: the first example installs, cures a pip build and shows the log; the PATH line reaches the shim" {
  # One folder plays both the checkout and the user's project, so pip must not find hipshim's own package.
  tar -C "$TOP" --exclude=./{.git,build,dist,pyproject.toml} -c . | tar -x
  cp "$TOP"/tests/fixtures/pip_project/* .
  fixture tiny.hip
  mkdir ../local
  mount_over /usr/local ../local
  export CC=hipcc CXX=hipcc PIP_NO_INDEX=1 PIP_NO_BUILD_ISOLATION=no PIP_TARGET=$PWD/site
  PATH=/usr/local/bin:/usr/sbin:/usr/bin
  MAKEFLAGS='CC=cc CFLAGS=-O0' run -0 bare bash -ec "$(example 1 | sed '1a unset MAKEFLAGS')"
  assert_line --regexp '^arch-fill changed '
  assert_archs site/demo.*.so gfx90a

  HIPSHIM_ARCH=gfx908 bare bash -ec "$(grep -oP '\x60ENV \KPATH=[^\x60]*' "$TOP/README.md"); hipcc -c tiny.hip"
  assert_archs tiny.o gfx908
}

@test "README: make demo shows both errors, then both cured, then the log" {
  use_toolchain forky
  assert_equal "$(example 2 | sed 's/ *#.*//' | xargs)" 'make demo make test'
  BUILD=$TEST_BUILD run -0 "$TOP/scripts/demo"
  assert_output --regexp 'error: undefined symbol: __oclc_ABI_version.*(128-bit atomics not|lost the fault)'
  assert_output --regexp '90010000.*load_dwordx4[^$]* sc1.*abi-version changed '
}
