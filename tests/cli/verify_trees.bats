# hipshim verify on folders, wheels, damaged files and large ones.
load ../helper

make_package() {
  unit 19 k.o gfx90a,gfx1100
  mkdir -p pkg/sub
  cc -shared k.o -o pkg/sub/_kernels.so
  host_object pkg/host.o
  write pkg/__init__.py 'import os'
  write pkg/libscript.so 'INPUT(-lm)'
  touch pkg/py.typed
}

# stays_small ARG...: verify exits 0 with at most 40 MB resident.
stays_small() {
  run -0 /usr/bin/time --format %M --output peak hipshim verify "$@"
  [[ ! ${SANITIZED:-} ]] || return 0 # AddressSanitizer holds freed memory back
  (($(<peak) < 40000)) || fail "it took $(<peak) kB"
}

@test "verify: in a folder, host-only files pass and each file with device code is judged" {
  make_package
  verify 0 --arch gfx90a,gfx1100 pkg
  assert_output 'ok    pkg/sub/_kernels.so: gfx90a, gfx1100'
  unit 19 pkg/.hidden/no_suffix gfx90a
  verify 1 --arch gfx1100 pkg
  assert_line 'FAIL  pkg/.hidden/no_suffix: gfx90a'
  assert_line 'For gfx1100: 1 good, 1 lacking, 0 unreadable'
}

@test "verify: follows links once, and survives loops and pipes" {
  make_package
  unit 19 outside/k.o gfx90a
  ln -s .. pkg/sub/up
  ln -s loop pkg/loop
  ln -s nowhere pkg/dangling
  ln -s _kernels.so pkg/sub/alias.so
  ln -s ../outside pkg/linked
  mkfifo pkg/pipe
  verify 1 --json --arch gfx1100 pkg
  assert_json '[.files[] | [.path, .status]]' '[["pkg/linked/k.o","lacking"],["pkg/sub/_kernels.so","good"]]'
  for path in pkg/{loop,dangling,pipe}; do verify 2 "$path"; done
}

@test "verify: code objects that are named for their archs count together" {
  for arch in gfx90a gfx1100; do code_object kernels/gemm_$arch.co $arch 'kernel void k() {}'; done
  verify 0 --arch gfx90a,gfx1100 kernels
  verify 1 --arch gfx90a kernels/*
  verify 1 --arch gfx942 kernels
  cp kernels/{gemm,scan}_gfx90a.co
  verify 1 --arch gfx1100 kernels
  assert_line --partial 'no code for gfx1100, here or in kernels/scan_*.co'
}

@test "verify: reads wheels, stored, compressed, streamed, in zip64 and within each other" {
  make_package
  zip -qr -0 stored.whl pkg
  zip -qr deflated.whl pkg
  zip -qr -Z bzip2 bzip2.whl pkg
  zip -qr - pkg | cat >streamed.whl
  zip -q -0 outer.zip deflated.whl
  python3 -c 'import zipfile
zipfile.ZIP64_LIMIT = 1
with zipfile.ZipFile("zip64.whl", "w", zipfile.ZIP_DEFLATED) as wheel:
    wheel.comment = b"a comment"
    wheel.write("pkg/host.o")
    wheel.write("pkg/sub/_kernels.so")'
  for wheel in *.whl outer.zip; do
    verify 0 --arch gfx90a,gfx1100 "$wheel"
    assert_output --regexp "^ok    $wheel/.*pkg/sub/_kernels.so: gfx90a, gfx1100$"
    verify 1 --arch gfx942 "$wheel"
  done
}

@test "verify: a wheel's members keep names that are not ASCII, and its links are no empty libraries" {
  unit 19 größe.o gfx90a
  ln -s größe.o link.o
  python3 -m zipfile -c k.whl größe.o
  zip -qy k.whl link.o
  LC_ALL=C verify 0 --arch gfx90a k.whl
  assert_output 'ok    k.whl/größe.o: gfx90a'
}

@test "verify: reads a wheel as pip does, whatever a member's mode, and by its directory's checksums" {
  unit 19 good.o gfx90a
  unit 19 other.o gfx908
  python3 -c 'import zipfile
for name, mode, method in ("link", 0o120777, 0), ("packed-link", 0o120777, 8), ("folder", 0o40755, 8):
    with zipfile.ZipFile(name + ".whl", "w") as wheel:
        wheel.write("good.o")
        member = zipfile.ZipInfo("other.so")
        member.external_attr = mode << 16
        wheel.writestr(member, open("other.o", "rb").read(), method)
with zipfile.ZipFile("checksum.whl", "w") as wheel:
    wheel.write("good.o")
    wheel.getinfo("good.o").CRC ^= 1'
  for wheel in link packed-link folder; do
    verify 1 --arch gfx90a $wheel.whl
    assert_line "FAIL  $wheel.whl/other.so: gfx908"
  done
  verify 2 --arch gfx90a checksum.whl
  assert_output --partial "differs from that in the zip file's directory"
}

@test "verify: a file that is cut short is unreadable, wherever the cut is" {
  make_package
  unit 22 plain.hipfb gfx90a,gfx1100 --cuda-device-only
  unit 22 packed.hipfb gfx90a,gfx1100 --cuda-device-only --offload-compress
  unit 22 lto.o gfx90a -flto
  code_object k.co gfx90a 'kernel void k() {}'
  ar rcs k.a k.o pkg/host.o
  zip -qr k.whl pkg
  for file in k.o pkg/sub/_kernels.so plain.hipfb packed.hipfb lto.o k.co k.a k.whl; do
    size=$(stat -c %s $file)
    for length in 0 3 30 100 $((size / 2)) $((size - 9)); do
      head -c $length $file >short
      run hipshim verify --arch gfx90a short
      assert_equal "$file at $length: $status" "$file at $length: 2"
    done
  done
  head -c "$(offset_of k.a host.o/)" k.a >between.a
  verify 2 --arch gfx90a between.a
}

@test "verify: damage inside a file is unreadable, and outranks a lack" {
  make_package
  unit 22 packed.o gfx90a --offload-compress
  unit 22 last.o gfx90a
  cc -shared k.o last.o -o bundle.so
  cp bundle.so code.so
  zip -q -0 sum.whl pkg/sub/_kernels.so
  zip -q -P secret secret.whl k.o
  ar rcsT thin.a last.o && rm last.o
  patch_bytes packed.o $(($(offset_of packed.o CCOB) + 32)) '\0\0\0\0'
  patch_bytes bundle.so "$(offset_of bundle.so __CLANG_OFFLOAD_BUNDLE__)" '\0\0\0\0'
  patch_bytes code.so "$(offset_of code.so ELF)" 'XXX'
  patch_bytes sum.whl 2000 '\1\2\3'
  for file in packed.o bundle.so code.so sum.whl secret.whl thin.a pkg/__init__.py; do
    verify 2 --arch gfx90a,gfx942 k.o $file
    assert_line --partial "hipshim: cannot read $file"
  done
}

@test "verify: a folder does not hide a file that is damaged, or that keeps its code out of sight" {
  make_package
  : >pkg/libempty.so
  head -c 100 /dev/zero >pkg/zeroed.hsaco
  { printf JUNK && tail -c +5 k.o; } >pkg/spoilt.o
  ar rc pkg/spoilt.a k.o pkg/spoilt.o
  echo 'Not Found' >pkg/download.whl
  llvm-objcopy-19 --strip-sections pkg/sub/_kernels.so pkg/libsectionless.so
  objcopy --add-section .rocm_kpack_ref=pkg/__init__.py pkg/sub/_kernels.so pkg/libkpack.so
  objcopy --only-keep-debug pkg/sub/_kernels.so pkg/kernels.debug
  verify 2 --json --arch gfx90a pkg
  assert_json '[.files[] | select(.error) | .path[4:]]' \
    '["download.whl","libempty.so","libkpack.so","libsectionless.so","spoilt.a","spoilt.o","zeroed.hsaco"]'
  assert_json '.files | length' 8
}

@test "verify: a folder or file that may not be read is unreadable" {
  make_package
  chmod 0 pkg/sub pkg/host.o
  local without_privileges=()
  ((EUID)) || without_privileges=(setpriv --bounding-set=-all --inh-caps=-all)
  run -2 "${without_privileges[@]}" hipshim verify --arch gfx90a pkg
  chmod 700 pkg/sub
  assert_line 'hipshim: cannot read pkg/host.o: Permission denied'
  assert_line 'hipshim: cannot read pkg/sub: Permission denied'
}

@test "verify: refuses what is past its limits, and names the limit" {
  unit 22 many.hipfb gfx90a --cuda-device-only
  unit 22 huge.hipfb gfx90a --cuda-device-only --offload-compress
  patch_bytes many.hipfb 24 '\377\377\377\377'
  patch_bytes huge.hipfb 16 '\0\0\0\0\0\1'
  unit 22 0.zip gfx90a
  for level in 1 2 3 4 5; do zip -q $level.zip $((level - 1)).zip; done
  run -2 capped 100 hipshim verify many.hipfb huge.hipfb 5.zip
  assert_line --partial 'more entries than the limit of 512'
  assert_line --partial 'past the limit of 16 GiB'
  assert_line --partial 'nested past the limit of 4'
}

@test "verify: shows progress on a terminal only, and takes it away again" {
  make_package
  touch pkg/{1..200}.py
  run -0 on_terminal hipshim verify --arch gfx90a pkg
  assert_output --regexp $'\r\033\\[K128 files: pkg/[^\n]*\r\033\\[K\033\\[32mok'
  TERM_TYPE=dumb run -0 on_terminal hipshim verify --arch gfx90a pkg
  refute_output --partial files:
  verify 0 --arch gfx90a pkg
  refute_output --partial files:
}

@test "verify: memory stays flat on a library of 1 GB, and it reads to the end" {
  unit 19 first.hipfb gfx90a,gfx1100 --cuda-device-only
  unit 19 last.hipfb gfx90a --cuda-device-only
  truncate -s 16K first.hipfb
  python3 -c 'import sys
first, last = (open(name + ".hipfb", "rb").read() for name in ("first", "last"))
sys.stdout.buffer.writelines([first] * 65536 + [last])' >bundles
  host_object host.o
  cc -shared host.o -o small.so
  llvm-objcopy-19 --add-section .hip_fatbin=bundles small.so large.so
  rm bundles
  stays_small --arch gfx90a large.so
  rm large.so
  assert_output 'ok    large.so: gfx90a, gfx1100 (65536 of 65537 bundles)'
}

@test "verify: memory stays flat on one large code object, compressed or in a wheel" {
  code_object large.co gfx90a 'kernel void k() {}'
  truncate -s 200M large.co
  clang-offload-bundler-22 --compress --type=o --targets=host-x86_64-unknown-linux-gnu-,hipv4-amdgcn-amd-amdhsa--gfx90a \
    --input=/dev/null --input=large.co --output=large.hipfb
  zip -q -1 deflated.whl large.co
  zip -q -0 stored.whl large.co
  stays_small --arch gfx90a large.co large.hipfb deflated.whl stored.whl
  assert_equal "$(find "$TMPDIR" -name 'hipshim-*')" ''
  TMPDIR=/nonexistent verify 2 deflated.whl
  assert_output --partial 'in TMPDIR: No such file or directory'
}

@test "verify: needs no address space for a whole wheel, archive or data file" {
  make_package
  truncate -s 150M pkg/weights.bin
  ar rc pkg/liblarge.a pkg/weights.bin k.o
  zip -q -0 pkg/weights.npz pkg/weights.bin
  zip -q -0 stored.whl pkg/weights.bin pkg/sub/_kernels.so
  zip -q -1 deflated.whl pkg/weights.npz pkg/liblarge.a
  run -0 capped 64 hipshim verify --arch gfx90a pkg stored.whl deflated.whl
  assert_line 'For gfx90a: 4 good, 0 lacking, 0 unreadable'
}

add_foreign_data() {
  local target
  for target in arm64-apple-macos wasm32 x86_64-windows-msvc i386-linux-gnu; do
    echo 'int f(void) { return 1; }' | clang-19 --target=$target -c -x c - -o pkg/$target.o
  done
  llvm-ar-19 --format=darwin rcs pkg/libmac.a pkg/arm64-apple-macos.o
  llvm-lib-19 /out:pkg/windows.lib pkg/x86_64-windows-msvc.o
  cp pkg/windows.lib pkg/libwindows.a
  cp pkg/arm64-apple-macos.o pkg/_mac.so
  cp pkg/wasm32.o pkg/_web.so
  truncate -s 100 pkg/i386-linux-gnu.o
  ar rc pkg/cut.deb pkg/__init__.py && truncate -s -5 pkg/cut.deb
  python3 -c 'import zipfile
for name, method in ("lzma.zip", zipfile.ZIP_LZMA), ("cut.npz", zipfile.ZIP_STORED):
    with zipfile.ZipFile("pkg/" + name, "w", method) as archive:
        archive.writestr("table.npy", "0" * 500)
        archive.writestr("README", "0" * 500)'
  truncate -s 200 pkg/cut.npz
  zip -q -P secret pkg/secret.zip pkg/__init__.py
  mkdir pkg/__MACOSX
  printf '\0\5\26\7\0\2\0\0Mac OS X' | tee pkg/__MACOSX/._{k.so,other.whl} >/dev/null
  gzip <pkg/host.o >pkg/libold.so.1.bz2
  write pkg/greeting.co 'définir un accueil'
  write pkg/codes.txt 'CCOB is a code' && write pkg/more.txt 'KPAK is another'
}

@test "verify: passes over data and code that are not for AMD GPUs" {
  make_package
  add_foreign_data
  zip -qr good.whl pkg
  seq 1000 >table.csv && zip -q -P secret good.whl table.csv
  verify 0 --arch gfx90a pkg good.whl
  assert_output - <<'END'
ok    pkg/sub/_kernels.so: gfx90a, gfx1100
ok    good.whl/pkg/sub/_kernels.so: gfx90a, gfx1100
For gfx90a: 2 good, 0 lacking, 0 unreadable
END
  for file in cut.npz _mac.so cut.deb i386-linux-gnu.o; do verify 2 pkg/$file; done
}

@test "verify: a member that could be device code counts even if it cannot be extracted" {
  make_package
  cp pkg/sub/_kernels.so program
  zip -q -P secret pkg/libraries.zip pkg/sub/_kernels.so
  zip -q -P secret tools.whl program
  verify 2 --json pkg tools.whl
  assert_json '[.files[] | select(.error) | .path]' '["pkg/libraries.zip/pkg/sub/_kernels.so","tools.whl/program"]'
}
