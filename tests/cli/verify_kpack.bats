# hipshim verify on libraries whose device code is in .kpack files.
load ../helper

# split_library SCHEME OBJECT...: makes pkg/lib/libdemo.so and pkg/.kpack.
split_library() {
  rm -rf pkg && mkdir -p pkg/lib
  cc -s -shared "${@:2}" -o pkg/lib/libdemo.so
  /usr/bin/python3 "$TOP/tests/fixtures/split_kpack.py" "$1" pkg/lib/libdemo.so
}

@test "verify: follows a library to its .kpack files, plain or compressed" {
  kernels 19 a.o
  kernels 22 b.o -O2
  for scheme in none zstd-per-kernel; do
    split_library $scheme a.o b.o
    ln -sf pkg/lib/libdemo.so link.so
    assert_all_kernels 8 pkg/lib/libdemo.so link.so
    verify 0 --arch gfx90a,gfx1030 pkg
    assert_line 'ok    pkg/lib/libdemo.so: gfx90a, gfx1030'
    verify 1 --arch gfx942 pkg
    assert_line 'For gfx942: 2 good, 1 lacking, 0 unreadable'
  done

  # The runtime finds a file by the arch in its name.
  mv pkg/.kpack/demo_{gfx1030,gfx1100}.kpack
  verify 1 --arch gfx1030 pkg/lib/libdemo.so
  assert_line 'FAIL  pkg/lib/libdemo.so: gfx90a'
  rm -r pkg/.kpack
  verify 1 --json pkg
  assert_json '[.files[].faults[].kind]' '["missing-kpack"]'
}

@test "verify: a .kpack file must have each bundle and each kernel of its library" {
  kernels 19 a.o
  kernels 19 bad.o -DLOSE_KERNEL
  split_library zstd-per-kernel a.o
  mv pkg/.kpack/demo_gfx1030.kpack stale.kpack
  split_library zstd-per-kernel a.o bad.o
  assert_lost_kernel pkg/lib/libdemo.so
  mv stale.kpack pkg/.kpack/demo_gfx1030.kpack
  verify 1 --arch gfx1030 pkg/lib/libdemo.so
  assert_line --partial 'no code for gfx1030 in 1 of 2 bundles'
}

@test "verify: a host wheel takes its .kpack files from the device wheels of its version" {
  kernels 19 a.o
  split_library zstd-per-kernel a.o
  local tags=1.0-py3-none-linux_x86_64.whl
  mkdir dist
  zip -q dist/demo-$tags pkg/lib/libdemo.so
  for arch in gfx90a gfx1030; do zip -q dist/demo_device_$arch-$tags pkg/.kpack/demo_$arch.kpack; done
  verify 0 --arch gfx90a,gfx1030 dist
  verify 0 --arch gfx90a,gfx1030 dist/*
  verify 1 --arch gfx90a dist/demo-$tags
  assert_line --partial 'name the device wheels too'
  mv dist/demo_device_gfx1030-{1.0,2.0}-py3-none-linux_x86_64.whl
  verify 1 --arch gfx1030 dist/*
  assert_line "FAIL  dist/demo-$tags/pkg/lib/libdemo.so: gfx90a"
}

@test "verify: reads .kpack files by themselves, and notices damage" {
  kernels 19 a.o
  for scheme in none zstd-per-kernel; do
    split_library $scheme a.o
    file=pkg/.kpack/demo_gfx90a.kpack
    verify 0 --arch gfx90a,gfx1030 pkg/.kpack
    verify 1 --arch gfx1030 $file
    cp $file whole.kpack
    for length in 10 100 $(($(stat -c %s $file) - 1)); do
      head -c "$length" whole.kpack >$file
      verify 2 $file
      verify 2 pkg/lib/libdemo.so
      assert_line --partial 'demo_gfx90a.kpack: the .kpack file is cut short or damaged'
    done
    cp whole.kpack $file && patch_bytes $file 72 '\377\377' && patch_bytes $file 64 '\377'
    verify 2 $file
    cp whole.kpack $file && patch_bytes $file 4 '\2'
    verify 2 $file
    assert_line --partial 'version 2'
  done
}
