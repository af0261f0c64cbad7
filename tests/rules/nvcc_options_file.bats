load ../helper

@test "nvcc-options-file: CMake's file of include folders is read" {
  write 'own headers/own.h' ''
  write t.hip '#include <own.h>'
  write includes.rsp '-I"own headers" --expt-relaxed-constexpr -Xcompiler -fPIC'
  cures nvcc-options-file --options-file hipcc --offload-arch=gfx90a --options-file includes.rsp -fsyntax-only t.hip
}

@test "nvcc-options-file: every spelling, a list, and a file that names another" {
  write a -DA
  write b '-optf a -DB'
  maps '--options-file=a -optf=a -optf a' '-DA -DA -DA'
  maps '--options-file b,a -DC' '-DA -DB -DA -DC'
}

@test "nvcc-options-file: a file that names itself ends in the compiler's error" {
  fixture tiny.hip
  write loop '--options-file loop --options-file loop'
  run ! shimmed hipcc --offload-arch=gfx90a --options-file loop -fsyntax-only tiny.hip
  assert_output --partial "'--options-file'"
}

@test "nvcc-options-file: a missing file, and a build without HIP, are left alone" {
  keeps '--options-file missing'
  fixture main.cpp
  write flags -DA
  leaves_alone any clang++-19 -optf flags -c main.cpp
}
