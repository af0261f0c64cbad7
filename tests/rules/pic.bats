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
