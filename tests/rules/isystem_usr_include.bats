load ../helper

setup() {
  start_in_sandbox
  fixture tiny.hip
  write host.cpp '#include <cstdlib>' '#include <hip/hip_version.h>'
  write plain.cpp '#include <cstdlib>'
}

@test "isystem-usr-include: PyTorch's flag goes, on hipcc 5 and 7" {
  for toolchain in debian12 forky; do
    use_toolchain $toolchain
    cures isystem-usr-include "file not found" hipcc -isystem /usr/include --offload-arch=gfx90a -c tiny.hip
    assert_archs tiny.o gfx90a
  done
}

@test "isystem-usr-include: a host file of a HIP build" {
  cures isystem-usr-include 'stdlib.h: No such file' g++ -isystem /usr/include -fsyntax-only host.cpp
  cures isystem-usr-include 'stdlib.h: No such file' g++ -isystem /usr/include -DUSE_ROCM=1 -fsyntax-only plain.cpp
}

@test "isystem-usr-include: CPLUS_INCLUDE_PATH loses that entry and keeps the others" {
  write extra/extra.h ''
  write here.h ''
  write both.hip '#include <extra.h>' '#include <here.h>'
  CPLUS_INCLUDE_PATH=extra:/usr/include/: cures isystem-usr-include 'file not found' \
    hipcc --offload-arch=gfx90a --cuda-host-only -fsyntax-only both.hip
}

@test "isystem-usr-include: not where the folder is needed, or the build is not HIP's" {
  leaves_alone any g++ -isystem /usr/include -c plain.cpp
  CPLUS_INCLUDE_PATH=/usr/include leaves_alone any g++ -c plain.cpp
  leaves_alone any g++ -nostdinc -isystem /usr/include -c host.cpp
  # As conda's compilers do, this one brings a sysroot.
  write cross/g++ '#!/bin/sh' "exec /usr/bin/g++ --sysroot='$PWD/cross' \"\$@\""
  chmod +x cross/g++
  leaves_alone any cross/g++ -isystem /usr/include -c host.cpp
}

@test "isystem-usr-include: a later folder does not get ahead of the system's header of the same name" {
  write vendor/popt.h '#error the wrong copy'
  write vendor/own.h ''
  write both.cpp '#include "host.cpp"' '#include <popt.h>' '#include <own.h>'
  cures isystem-usr-include 'stdlib.h: No such file' g++ -isystem /usr/include -isystem vendor -fsyntax-only both.cpp
}
