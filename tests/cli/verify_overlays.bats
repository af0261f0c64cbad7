# hipshim verify on products that name an overlay.
load ../helper

setup() {
  start_in_sandbox
  unit 19 k.o gfx90a
  mkdir pkg && cc -shared k.o -o pkg/libgood.so
  OVERLAY=/home/builder/.cache/hipshim/overlays/0123456789abcdef
}

@test "verify: flags a run path into each kind of overlay" {
  local path
  for path in "$OVERLAY/lib" /usr/local/lib/hipshim/rocm/lib /tmp/hipshim-overlays.aB3xYz/0123456789abcdef/lib; do
    cc -shared k.o -Wl,--enable-new-dtags,-rpath,"/opt/rocm/lib:$path:/usr/lib" -o runpath.so
    cc -shared k.o -Wl,--disable-new-dtags,-rpath,"$path" -o rpath.so
    verify 1 --json --arch gfx90a runpath.so rpath.so
    assert_json '[.files[].faults[] | [.kind, .message]] | [length, unique[]]' \
      "[2,[\"overlay-path\",\"its run path names a hipshim overlay: $path\"]]"
  done
  cc -shared k.o -Wl,-rpath,/opt/hipshim/lib:/home/hipshim/overlays.txt:/usr/lib/hipshim/rocm-notes -o fine.so
  verify 0 --arch gfx90a fine.so
}

@test "verify: recognizes the overlay that hipshim itself makes" {
  mkdir made && hipshim path >made/tools.txt
  verify 1 made
  assert_line --partial 'it names a hipshim overlay'
}

@test "verify: flags installed text files, host libraries and links, in folders and wheels" {
  write pkg/lib/cmake/demo/demoTargets.cmake 'set_target_properties(demo PROPERTIES' \
    "  INTERFACE_LINK_LIBRARIES \"m;$OVERLAY/lib/libamdhip64.so\")"
  write pkg/lib/pkgconfig/demo.pc 'Name: démo' "Cflags: -I$OVERLAY/include"$'\r'
  host_object host.o
  cc -shared host.o -Wl,-soname,"$OVERLAY/lib/libnameless.so" -o libnameless.so
  cc -shared host.o -Wl,--no-as-needed libnameless.so -o pkg/libhost.so
  zip -qr pkg.whl pkg
  for path in pkg pkg.whl; do
    verify 1 --json --arch gfx90a $path
    assert_json '[.files[] | .missing[], (.faults[].message | sub(".*cdef/"; ""))] | sort' \
      '["include","lib/libamdhip64.so","lib/libnameless.so"]'
  done
  verify 1 pkg/lib/pkgconfig/demo.pc
  assert_line "      it names a hipshim overlay: $OVERLAY/include"
  ln -s "$OVERLAY/lib/libamdhip64.so" pkg/libamdhip64.so
  verify 1 pkg
  assert_line --partial 'it is a link into a hipshim overlay'
}

@test "verify: the records of a build folder may name an overlay" {
  local record
  for record in CMakeCache.txt build.ninja CMakeFiles/k.dir/flags.make k.o.d build.log Dockerfile; do
    write pkg/$record "compiler = $OVERLAY/bin/hipcc"
  done
  verify 0 --arch gfx90a pkg
  assert_output 'ok    pkg/libgood.so: gfx90a'
}
