load ../helper

WARNING='hipshim: warning: this link drops the device code of'

@test "rdc-host-link: warns of a link that exits 0 without its device code" {
  unit 22 new.o gfx90a -fgpu-rdc --offload-new-driver
  unit 19 old.o gfx90a -fgpu-rdc
  run -0 bare g++ -shared new.o -o libbare.so
  assert_output ''
  refute_has libbare.so gfx90a
  run -0 shimmed g++ -shared new.o -o libshimmed.so
  assert_output --partial "$WARNING new.o"
  cmp libbare.so libshimmed.so
  run shimmed cc -shared old.o -o libold.so
  assert_output --partial "$WARNING old.o"
  run -0 shimmed ld.lld-19 -shared new.o -o liblld.so
  assert_output --partial "$WARNING new.o"
}

@test "rdc-host-link: warns of an archive only if the link takes a member with device code" {
  unit 22 k.o gfx90a -fgpu-rdc --offload-new-driver
  host_object host.o
  echo 'extern int unit_k_o_value; int *user = &unit_k_o_value;' | cc -fPIC -c -x c - -o user.o
  ar rcs libk.a k.o
  ar rcS libunindexed.a k.o
  leaves_alone rdc-host-link g++ -shared host.o libk.a -o lib.so
  run -0 shimmed g++ -shared user.o -L. -lk -o lib.so
  assert_output --partial "$WARNING ./libk.a"
  run -0 shimmed g++ -shared -Wl,--whole-archive libunindexed.a -Wl,--no-whole-archive -o lib.so
  assert_output --partial "$WARNING libunindexed.a"
}

@test "rdc-host-link: silent for finished device code, and for a partial link" {
  unit 22 whole.o gfx90a
  unit 22 rdc.o gfx90a -fgpu-rdc --offload-new-driver
  leaves_alone rdc-host-link g++ -shared whole.o -o lib.so
  leaves_alone rdc-host-link g++ -r rdc.o -o partial.o
  leaves_alone rdc-host-link g++ -nostdlib -Wl,-r rdc.o -o partial.o
  leaves_alone rdc-host-link ld.lld-19 -r rdc.o -o partial.o
}

@test "rdc-host-link: silent for the host link that follows a device link, with either driver" {
  local link driver
  write host-ld '#!/bin/sh' 'touch host-ld-ran' "exec '$TEST_PREFIX/bin/hipshim' exec -- ld.lld-22 \"\$@\""
  chmod +x host-ld
  for driver in --offload-new-driver --no-offload-new-driver; do
    unit 22 k.o gfx90a -fgpu-rdc $driver
    link=(clang++-22 "$driver" -fgpu-rdc --hip-link --offload-arch=gfx90a -nogpulib -no-hip-rt -shared k.o)
    run -0 bare "${link[@]}" --ld-path="$PWD/host-ld" -o lib.so
    refute_output --partial hipshim
    rm host-ld-ran
    verify 0 --arch gfx90a lib.so
  done
}

@test "rdc-host-link: finds the library that the linker takes among many folders" {
  unit 22 d40/k.o gfx90a -fgpu-rdc --offload-new-driver
  mkdir -p d{1..60}
  ar rcs d40/libk.a d40/k.o
  ln -s nowhere d20/libk.so
  host_object d50/libk.so
  link=(g++ -shared -Ld{1..60} -lmissing{1..30} '-Wl,--whole-archive' -lk)
  run -0 hipshim explain -- "${link[@]}"
  assert_output --partial 'drops the device code of d40/libk.a'
  mv d50/libk.so d30
  leaves_alone rdc-host-link "${link[@]}"
}

@test "rdc-host-link: reads the objects of a large lld link only if it names the HIP runtime" {
  unit 22 k.o gfx90a -fgpu-rdc --offload-new-driver
  cc -c -x c /dev/null -o 0.o
  for n in {1..250}; do ln 0.o "$n.o"; done
  strace -o calls -e trace=file hipshim explain -- ld.lld -shared {0..250}.o k.o
  assert_has calls 'open.*"0.o"'
  refute_has calls '(open|stat).*"1.o"'
  run -0 hipshim explain -- ld.lld -shared {0..250}.o k.o -lamdhip64
  assert_output --partial "$WARNING k.o"
}
