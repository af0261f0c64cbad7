load ../helper

setup() {
  start_in_sandbox
  cp "$TOP/tests/fixtures/tiny.hip" tiny.cpp
  export HIPSHIM_LAUNCHER=sccache HIPSHIM_ARCH=gfx90a
}

teardown() { [[ ! ${SCCACHE_SERVER_PORT:-} ]] || sccache --stop-server >/dev/null; }

@test "launcher-language: a .cpp file keeps its device code behind sccache" {
  SCCACHE_SERVER_PORT=$(free_port)
  export SCCACHE_SERVER_PORT
  sccache --start-server 3>&-
  run sccache hipcc --offload-arch=gfx90a -c tiny.cpp
  assert_output --partial "'device' attribute ignored"
  assert_archs tiny.o
  shimmed hipcc -c tiny.cpp
  assert_fired launcher-language
  assert_archs tiny.o gfx90a
}
