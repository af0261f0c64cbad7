load ../helper

setup_file() {
  top_make deb DIST="$BATS_FILE_TMPDIR"
  DEB=$(echo "$BATS_FILE_TMPDIR"/hipshim_*.deb)
  export DEB
}

bare() { in_system "$TOP/tests/toolchains/enter" "$TEST_TOOLCHAIN" "$@"; }

install_package() {
  need_throwaway_system
  in_system dpkg --install "$DEB"
}

@test "deb: lintian has nothing to say, but what the package overrides" {
  [[ ! ${SANITIZED:-} ]] || skip 'the sanitized binary is not static'
  run -0 lintian --allow-root --fail-on none --show-overrides "$DEB"
  assert_line --partial statically-linked-binary
  assert_equal "$(grep -vE '^(N:|O: hipshim: (statically-linked-binary|embedded-library|shared-library-lacks-prerequisites) )' <<<"$output")" ''
}

@test "deb: has the version, the libraries' sources and a checksum, and no overlay of this machine" {
  assert_equal "hipshim $(dpkg-deb --field "$DEB" Version)" "$(hipshim --version)"
  assert_regex "$(dpkg-deb --field "$DEB" Built-Using)" 'elfutils \(= .*glibc \(= '
  run -0 dpkg-deb --contents "$DEB"
  assert_line --regexp '^-rwxr-xr-x root/root .* \./usr/bin/hipshim$'
  for file in man1/hipshim.1.gz man5/hipshim.5.gz completions/hipshim vendor-completions/_hipshim hipshim.fish \
    examples/Dockerfile libhipshim-rtc.so; do
    assert_line --regexp "/$file\$"
  done
  refute_output --partial hipshim/rocm
  cd "$BATS_FILE_TMPDIR"
  sha256sum --check SHA256SUMS
}

@test "deb: installed, it cures the founding errors; removed, it leaves nothing" {
  install_package
  assert_link_cured env PATH="/usr/lib/hipshim/rocm/bin:$PATH"
  assert_equal "$(bare /usr/bin/hipshim path)" /usr/lib/hipshim/rocm/bin
  assert_cures_founding_errors /usr/bin/hipshim opt22
  in_system dpkg --install "$DEB"
  in_system dpkg --remove hipshim
  assert_equal "$(find "$BATS_TEST_TMPDIR/layers/changes" -path '*hipshim*')" ''
}

@test "deb: the overlay follows other packages as they come and go" {
  install_package
  write linker/DEBIAN/control 'Package: new-linker' 'Version: 1' 'Architecture: all' 'Maintainer: none' 'Description: a linker'
  mkdir -p linker/usr/bin
  ln -s ld.lld-19 linker/usr/bin/ld.lld-29
  dpkg-deb --build linker
  in_system test ! -e /usr/lib/hipshim/rocm/bin/ld.lld-29
  in_system dpkg --install linker.deb
  in_system /usr/lib/hipshim/rocm/bin/ld.lld-29 --version

  assert_equal "$(in_system readlink /usr/lib/hipshim/rocm/.hipshim-real)" /usr
  in_system dpkg --remove --force-depends hipcc
  assert_equal "$(in_system readlink /usr/lib/hipshim/rocm/.hipshim-real)" /nonexistent
}

@test "deb: an upgrade renews the ROCm that it attached, and removal detaches it" {
  install_package
  stub_rocm rocm
  in_system cp -a rocm /opt/rocm-test
  in_system /usr/bin/hipshim attach --root /opt/rocm-test
  in_system sh -c 'echo older >>/opt/rocm-test/bin/hipcc'
  in_system dpkg --install "$DEB"
  assert_equal "$(in_system stat -c %s /opt/rocm-test/bin/hipcc /usr/lib/hipshim/hipshim-wrapper | uniq | wc -l)" 1
  in_system dpkg --remove hipshim
  in_system diff -r rocm /opt/rocm-test
}

@test "deb: a ROCm that is deleted while attached has its tools once it is installed again" {
  install_package
  write rocm/DEBIAN/control 'Package: rocm-test' 'Version: 1' 'Architecture: all' 'Maintainer: none' 'Description: tools'
  stub_rocm rocm/opt/rocm-test
  dpkg-deb --build rocm
  in_system dpkg --install rocm.deb
  in_system /usr/bin/hipshim attach --root /opt/rocm-test
  in_system sh -c 'rm -r /opt/rocm-test && dpkg --install rocm.deb'
  in_system diff -r {rocm,}/opt/rocm-test
}
