load ../helper

setup_file() {
  top_make dist DIST="$BATS_FILE_TMPDIR"
  TARBALL=$(echo "$BATS_FILE_TMPDIR"/hipshim-*.tar.gz)
  export TARBALL
}

setup() {
  start_in_sandbox
  mkdir unpacked
  tar -xf "$TARBALL" -C unpacked
  mv unpacked/hipshim-* "$BATS_TEST_TMPDIR/any where"
  TREE="$BATS_TEST_TMPDIR/any where"
}

@test "tarball: unpacked anywhere, it cures the founding errors, and writes nothing into its tree" {
  before=$(tree_of "$TREE")
  assert_cures_founding_errors "$TREE/bin/hipshim"
  assert_equal "$(tree_of "$TREE")" "$before"
}

@test "tarball: after hipshim setup its fixed overlay serves on PATH, and goes with the folder" {
  "$TREE/bin/hipshim" setup
  assert_link_cured env PATH="$TREE/lib/hipshim/rocm/bin:$PATH"
  rm -r "$TREE"
  assert_equal "$(find "$HOME" "$TMPDIR" ! -type d ! -path "$HOME/.cache/hipshim/*")" ''
}

@test "tarball: it has a checksum, and so has every file in it" {
  (cd "$BATS_FILE_TMPDIR" && sha256sum --check SHA256SUMS)
  cd "$TREE"
  sha256sum --check --quiet SHA256SUMS
  assert_equal "$(wc -l <SHA256SUMS)" "$(find . -type f ! -name SHA256SUMS | wc -l)"
}

@test "tarball: it has the licence of all that is linked in, and the source that the LGPL asks for" {
  cmp "$TREE/LICENSE" "$TOP/LICENSE"
  for library in glibc elfutils popt msgpack-c libarchive nettle xz-utils bzip2 lz4 json-c zlib libzstd uthash xxhash gcc-12; do
    assert_has "$TREE/licenses/$library.copyright" Copyright
    assert_has "$TREE/licenses/README" "^    $library=[0-9]"
  done
  assert_has "$TREE/licenses/LGPL-3" 'LESSER GENERAL PUBLIC'
  tar -xf "$TREE/licenses/hipshim-source.tar.xz"
  run -0 make --dry-run -C hipshim-*/
  assert_output --partial '-o build/bin/hipshim'
}

@test "tarball: making it again gives the same bytes" {
  top_make dist DIST="$PWD/again"
  cmp again/*.tar.gz "$TARBALL"
}
