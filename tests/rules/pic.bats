load ../helper

setup() {
  start_in_sandbox
  write t.hip 'int counter;' 'int next() { return ++counter; }'
}

@test "pic: an object goes into a shared library once the rule is enabled" {
  shimmed hipcc --offload-arch=gfx90a -c t.hip
  fails_bare 'recompile with -fPIC' c++ -shared t.o -o t.so
  HIPSHIM_ENABLE=pic shimmed hipcc --offload-arch=gfx90a -c t.hip
  c++ -shared t.o -o t.so
  assert_fired pic
}

@test "pic: leaves alone the user's choice, a link and a build without HIP" {
  export HIPSHIM_ENABLE=pic
  for choice in -fPIC -fpic -fno-pic -fPIE; do keeps $choice; done
  maps -Xcompiler=-fPIC -fPIC
  leaves_alone pic hipcc t.o -o app
  leaves_alone any clang++-19 -x c++ -c t.hip
}
