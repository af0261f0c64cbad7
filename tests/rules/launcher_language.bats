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

@test "launcher-language: not for ccache, no launcher, a .hip or C file, or the user's own -x" {
  touch k.hip k.c
  assert_equal "$(HIPSHIM_LAUNCHER=/usr/bin/distcc rewritten hipcc -c tiny.cpp)" '-x hip -c tiny.cpp --offload-arch=gfx90a'
  HIPSHIM_LAUNCHER=ccache leaves_alone launcher-language hipcc -c tiny.cpp
  HIPSHIM_LAUNCHER='' leaves_alone launcher-language hipcc -c tiny.cpp
  for arguments in '-c k.hip' '-c k.c' '-x c++ -c tiny.cpp' '-x hip -c tiny.cpp' tiny.cpp; do
    # shellcheck disable=SC2086 # several words
    leaves_alone launcher-language hipcc $arguments
  done
}
