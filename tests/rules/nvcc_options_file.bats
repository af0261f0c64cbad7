load ../helper

@test "nvcc-options-file: CMake's file of include folders is read" {
  write 'own headers/own.h' ''
  write t.hip '#include <own.h>'
  write includes.rsp '-I"own headers" --expt-relaxed-constexpr -Xcompiler -fPIC'
  cures nvcc-options-file --options-file hipcc --offload-arch=gfx90a --options-file includes.rsp -fsyntax-only t.hip
}

@test "nvcc-options-file: a file that names itself ends in the compiler's error" {
  fixture tiny.hip
  write loop '--options-file loop --options-file loop'
  run ! shimmed hipcc --offload-arch=gfx90a --options-file loop -fsyntax-only tiny.hip
  assert_output --partial "'--options-file'"
}
