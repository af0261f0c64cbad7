load ../helper

@test "hipcc-lost-archs: a later -x for another language" {
  fixture tiny.hip main.cpp
  for toolchain in debian12 forky; do
    use_toolchain $toolchain
    rm -f app
    run bare hipcc --offload-arch=gfx90a -x hip tiny.hip -x c++ main.cpp -o app
    run ! grep -qs gfx90a app
    shimmed hipcc --offload-arch=gfx90a -x hip tiny.hip -x c++ main.cpp -o app
    assert_archs app gfx90a
  done
  assert_fired hipcc-lost-archs
}

@test "hipcc-lost-archs: a source that only clang takes for HIP" {
  fixture tiny.hip main.cpp
  use_toolchain forky
  bare hipcc --offload-arch=gfx90a -x c++ main.cpp -x none tiny.hip -o app
  refute_has app gfx90a
  shimmed hipcc --offload-arch=gfx90a -x c++ main.cpp -x none tiny.hip -o app
  assert_archs app gfx90a
}

@test "hipcc-lost-archs: a source on stdin, which can serve one arch" {
  fixture tiny.hip
  use_toolchain forky
  build=(hipcc --cuda-device-only -x hip -c - -o k.co)
  bare "${build[@]}" --offload-arch=gfx90a <tiny.hip
  assert_archs k.co gfx906
  shimmed "${build[@]}" --offload-arch=gfx90a <tiny.hip
  assert_archs k.co gfx90a
  HIPSHIM_ARCH=gfx1030,gfx908 shimmed "${build[@]}" <tiny.hip
  assert_archs k.co gfx1030
  assert_has k.co answer
}
