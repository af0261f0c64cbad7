load ../helper

@test "nvcc-host-options: -fPIC arrives in every spelling, PyTorch's quotes too" {
  write t.hip 'int counter;' 'int next() { return ++counter; }'
  bare hipcc --offload-arch=gfx90a -Xcompiler=-fPIC -c t.hip
  fails_bare 'recompile with -fPIC' c++ -shared t.o -o t.so
  for spelling in -Xcompiler=-fPIC '-Xcompiler -Wall,-fPIC' --compiler-options=-fPIC "--compiler-options '-fPIC'"; do
    read -ra words <<<"$spelling"
    shimmed hipcc --offload-arch=gfx90a "${words[@]}" -c t.hip
    c++ -shared t.o -o t.so
  done
  assert_fired nvcc-host-options
}

@test "nvcc-host-options: a newer clang rejects the wrapper, and the cure holds" {
  use_toolchain forky
  write t.hip '#if A + B != 3' '#error' '#endif'
  cures nvcc-host-options 'unknown argument' hipcc --offload-arch=gfx90a -Xcompiler='-DA=1 -DB=2' -fsyntax-only t.hip
}

@test "nvcc-host-options: the host's fast math and -O0 do not reach device code" {
  fixture arithmetic.hip
  for toolchain in debian12 opt22; do
    use_toolchain $toolchain
    local compile=(hipcc --offload-arch=gfx90a -fgpu-rdc arithmetic.hip)
    for flags in -ffast-math,-O0 -Ofast; do
      device_code device.ll "${compile[@]}" -Xcompiler $flags
      assert_has device.ll 'fcmp.* un[eo] '
      refute_has device.ll 'optnone| fast | nnan '
    done
    shimmed "${compile[@]}" -Xcompiler -ffast-math,-O0 --cuda-host-only -S -emit-llvm -o host.ll
    assert_has host.ll 'fdiv fast'
    assert_has host.ll optnone
  done
}

@test "nvcc-host-options: linker options reach the linker in every spelling" {
  fixture main.cpp
  bare c++ -c main.cpp
  for spelling in -Xlinker=-rpath,/own '-Xlinker -rpath,/own' '--linker-options -rpath,/own'; do
    read -ra words <<<"$spelling"
    shimmed hipcc --offload-arch=gfx90a "${words[@]}" main.o -o app
    run -0 readelf --dynamic app
    assert_output --regexp 'path: \[[^]]*/own'
  done
  fails_bare -rpath,/own hipcc --offload-arch=gfx90a -Xlinker -rpath,/own main.o -o app
}
