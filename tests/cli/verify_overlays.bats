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

@test "verify: flags a run path into the overlay that hipshim itself makes" {
  cc -shared k.o -Wl,-rpath,"$(realpath "$(hipshim path)/..")/lib" -o made.so
  verify 1 made.so
  assert_line --partial 'its run path names a hipshim overlay'
}

@test "verify: flags a host library that needs one in an overlay, in folders and wheels" {
  host_object host.o
  cc -shared host.o -Wl,-soname,"$OVERLAY/lib/libnameless.so" -o libnameless.so
  cc -shared host.o -Wl,--no-as-needed libnameless.so -o pkg/libhost.so
  zip -qr pkg.whl pkg
  for path in pkg pkg.whl; do
    verify 1 --json --arch gfx90a $path
    assert_json '[.files[] | .missing[], (.faults[].message | sub(".*cdef/"; ""))]' '["lib/libnameless.so"]'
  done
}
