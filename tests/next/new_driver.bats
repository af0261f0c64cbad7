# Links with clang's new offload driver, the default from release 23.
load ../helper

# In the sid toolchain, clang 23 and 24 need to be told where ROCm's device libraries are.
LIBRARIES=--rocm-device-lib-path=/usr/lib/llvm-22/lib/clang/22/amdgcn/bitcode

# objects_by COMPILER...: caller.o, callee.o and host.o, as rdc_objects makes them.
objects_by() {
  cp "$TOP"/tests/fixtures/rdc/* .
  bare "$@" -nogpuinc -fgpu-rdc -c caller.hip callee.hip
  bare c++ -c host.cpp
}

# assert_has_kernel PROGRAM ID...: the new driver's products name each kernel more than once.
assert_has_kernel() {
  assert_archs "$@"
  assert_has "$1" 'step\.kd'
  bare "./$1"
}

@test "new driver: correct links are left alone, and give the same program" {
  use_toolchain therock
  objects_by hipcc --offload-arch=gfx90a
  export HIPSHIM_ARCH=gfx942
  for flags in '-fgpu-rdc --offload-arch=gfx90a' -fgpu-rdc ''; do
    read -ra flags <<<"$flags"
    leaves_alone any hipcc -Werror "${flags[@]}" caller.o callee.o host.o -o app
    leaves_alone any amdclang++ --hip-link -Werror "${flags[@]}" caller.o callee.o host.o -o app
  done
  unset HIPSHIM_ARCH
  bare hipcc -Werror -fgpu-rdc caller.o callee.o host.o -o app && mv app bare-app
  run -0 shimmed hipcc -Werror -fgpu-rdc caller.o callee.o host.o -o app
  assert_output ''
  cmp app bare-app
  assert_has_kernel app gfx90a
}

@test "new driver: the toolchain is asked, whatever makes it the default" {
  use_toolchain sid
  objects_by hipcc --offload-new-driver --offload-arch=gfx90a
  link=(hipcc -Werror -fgpu-rdc --offload-arch=gfx90a caller.o callee.o host.o -o app)
  assert_regex "$(rewritten "${link[@]}")" --offload-link
  CCC_OVERRIDE_OPTIONS='#^--offload-new-driver' leaves_alone any "${link[@]}"
  HIPCC_LINK_FLAGS_APPEND=--offload-new-driver leaves_alone any "${link[@]}"
}

@test "clang-hip-link: clang 24 would link the new driver's objects without their device code" {
  use_toolchain therock24
  objects_by amdclang++ --offload-arch=gfx90a --offload-arch=gfx1100
  for choice in -fgpu-rdc --offload-new-driver; do
    link=(amdclang++ "$choice" caller.o callee.o host.o -L/opt/rocm/lib -lamdhip64 -o app)
    bare "${link[@]}"
    refute_has app 'step\.kd'
    shimmed "${link[@]}"
    assert_has_kernel app gfx90a gfx1100
  done
}

@test "rdc-link: the new driver would leave out device code that is only in an archive" {
  use_toolchain therock
  objects_by hipcc --offload-arch=gfx90a
  ar rcs libkernels.a caller.o callee.o
  bare hipcc host.o -L. -lkernels -o app
  refute_has app 'step\.kd'
  shimmed hipcc -Werror host.o -L. -lkernels -o app
  assert_fired rdc-link
  assert_has_kernel app gfx90a
  leaves_alone any hipcc -fgpu-rdc --offload-arch=gfx90a host.o libkernels.a -o app
  leaves_alone any hipcc host.o caller.o libkernels.a -o app
  run -0 shimmed hipcc -fgpu-rdc --offload-arch=gfx942 host.o libkernels.a -o app
  assert_output --partial 'the link is for gfx942, but libkernels.a has device code only for gfx90a'
}

@test "rdc-old-objects: clang 23 links clang 22's objects with its old driver" {
  use_toolchain sid
  objects_by hipcc --offload-arch=gfx90a
  use_toolchain therock
  for link in hipcc 'amdclang++ --hip-link -fgpu-rdc --offload-arch=gfx90a'; do
    read -ra link <<<"$link"
    cures rdc-old-objects __hip_gpubin_handle "${link[@]}" -Werror caller.o callee.o host.o -o app
    assert_has_kernel app gfx90a
  done
  leaves_alone any hipcc --no-offload-new-driver -fgpu-rdc --offload-arch=gfx90a caller.o callee.o host.o
}

@test "rdc-old-objects: with clang 24, or beside newer objects, the error stays and is explained" {
  use_toolchain sid
  objects_by hipcc --offload-arch=gfx90a
  use_toolchain therock24
  run -1 shimmed amdclang++ --hip-link caller.o callee.o host.o -o app
  assert_output --partial "caller.o is from clang's old offload driver, which this link cannot use"
  use_toolchain therock
  bare hipcc -nogpuinc -fgpu-rdc --offload-arch=gfx90a -c callee.hip
  run -1 shimmed hipcc caller.o callee.o host.o -o app
  assert_output --partial 'and callee.o from its new one'
  refute_fired rdc-old-objects
}

@test "hip-runtime-path: clang 23 and 24 name a library in /usr/lib that Debian has elsewhere" {
  use_toolchain sid
  objects_by clang++-23 "$LIBRARIES" --offload-arch=gfx90a
  for link in 'clang++-23' 'clang++-24 -fuse-ld=lld -frtlib-add-rpath -Wl,--as-needed'; do
    read -ra link <<<"$link"
    cures hip-runtime-path /usr/lib/libamdhip64.so "${link[@]}" --hip-link -Werror caller.o callee.o host.o -o app
    assert_has_kernel app gfx90a
    readelf --dynamic app | grep -q 'NEEDED.*libamdhip64.so.7'
  done
  assert_equal "$(run_path_of app)" /usr/lib/x86_64-linux-gnu
  settles clang++-23 --hip-link caller.o callee.o host.o
  leaves_alone any clang++-23 --hip-link -no-hip-rt caller.o callee.o host.o -lamdhip64
  leaves_alone any clang++-22 --hip-link host.o
}

@test "lld-too-old: the linker wrapper gets an lld where clang has none" {
  use_toolchain therock
  use_private_copy
  fixture tiny.hip
  leaves_alone any hipcc --offload-arch=gfx90a -c tiny.hip
  rm "$OPT"/rocm/lib/llvm/bin/{ld.,}lld
  cures lld-too-old ld.lld hipcc -nogpuinc --offload-arch=gfx90a -c tiny.hip
  assert_archs tiny.o gfx90a
}

@test "doctor: it finds the lld behind the new driver, and its trial builds pass" {
  for toolchain in therock therock24; do
    use_toolchain $toolchain
    HIPSHIM_ARCH=gfx90a run -0 hipshim_in_toolchain doctor
    assert_line --regexp 'lld +2[34]\.[0-9.]+ +/opt/rocm/lib/llvm/bin/ld.lld'
  done
}
