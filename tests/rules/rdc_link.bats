load ../helper

OBJECTS=(caller.o callee.o host.o)

setup() {
  start_in_sandbox
  use_toolchain opt19
}

@test "rdc-link: the flags and the archs come from the objects, on every toolchain" {
  for toolchain in debian12 forky opt19 opt22; do
    use_toolchain $toolchain
    rdc_objects --offload-arch={gfx90a:xnack+,gfx1030}
    HIPSHIM_ARCH=gfx908 cures rdc-link __hip_ hipcc "${OBJECTS[@]}" -o app
    assert_kernel_linked app gfx90a:xnack+ gfx1030
  done
}

@test "rdc-link: clang called directly, with none or some of the flags" {
  rdc_objects --offload-arch=gfx90a
  for flag in -O2 --hip-link -fgpu-rdc --offload-arch=gfx90a; do
    cures_by launched rdc-link __hip_ clang++-19 $flag "${OBJECTS[@]}" -o app
    assert_kernel_linked app gfx90a
  done
  settles clang++-19 "${OBJECTS[@]}"
}

@test "rdc-link: with the flags but no arch, hipcc silently links gfx906 with no kernels" {
  rdc_objects --offload-arch=gfx90a
  bare hipcc -fgpu-rdc "${OBJECTS[@]}" -o app
  refute_has app step.kd
  for flag in -O2 --offload-arch=native; do
    by_path hipcc -fgpu-rdc $flag "${OBJECTS[@]}" -o app
    assert_kernel_linked app gfx90a
  done
}

@test "rdc-link: objects in a response file, beside a source, and for a shared library" {
  rdc_objects --offload-arch=gfx90a
  write objects caller.o callee.o
  cures rdc-link __hip_ hipcc @objects -x c++ host.cpp -o app
  assert_kernel_linked app gfx90a
  rdc_objects --offload-arch=gfx90a -fPIC
  shimmed hipcc -shared caller.o callee.o -o libstep.so
  assert_has libstep.so step.kd
}

@test "rdc-link: objects whose device code is compressed" {
  rdc_objects --offload-arch=gfx90a --offload-compress
  cures rdc-link __hip_ hipcc "${OBJECTS[@]}" -o app
  assert_kernel_linked app gfx90a
}

@test "rdc-link: only the archs that all objects have, and it says so" {
  rdc_objects --offload-arch={gfx908,gfx90a}
  bare hipcc -nogpuinc -fgpu-rdc --offload-arch=gfx90a:xnack- -c caller.hip
  run shimmed hipcc "${OBJECTS[@]}" -o app
  assert_success
  assert_output --partial 'only some objects have device code for gfx908'
  assert_kernel_linked app gfx90a:xnack-
}

@test "rdc-link: the archs of the link stay, and a retired one follows its successor" {
  use_toolchain forky
  rdc_objects --offload-arch={gfx90a,gfx942}
  shimmed hipcc --offload-arch=gfx940 "${OBJECTS[@]}" -o app
  assert_kernel_linked app gfx942
}

@test "rdc-link: objects of the new offload driver, which otherwise link with no kernels" {
  rdc_objects --offload-arch=gfx90a --offload-new-driver
  bare hipcc "${OBJECTS[@]}" -o app
  refute_has app step.kd
  shimmed hipcc "${OBJECTS[@]}" -o app
  assert_kernel_linked app gfx90a
  settles hipcc "${OBJECTS[@]}"
}

@test "rdc-link: where the program would lack kernels, the error stays" {
  rdc_objects --offload-arch=gfx90a
  leaves_alone any hipcc --offload-arch=gfx908 "${OBJECTS[@]}"
  leaves_alone any hipcc -Wl,caller.o callee.o host.o
  bare hipcc -nogpuinc -fgpu-rdc --offload-arch=gfx908 -c callee.hip
  leaves_alone any hipcc "${OBJECTS[@]}"
}

@test "rdc-link: not for a complete link, a partial one, or one that refuses it" {
  rdc_objects --offload-arch=gfx90a
  leaves_alone any hipcc -fgpu-rdc --offload-arch=gfx90a "${OBJECTS[@]}"
  leaves_alone any hipcc -fno-gpu-rdc "${OBJECTS[@]}"
  leaves_alone any clang++-19 -r caller.o callee.o
  bare hipcc -fgpu-rdc --offload-arch=gfx90a --emit-static-lib caller.o callee.o -o liblinked.a
  leaves_alone any hipcc host.o liblinked.a
}

@test "rdc-link: not for ordinary objects, or an archive from which nothing is taken" {
  rdc_objects --offload-arch=gfx90a
  fixture tiny.hip main.cpp
  ar rc libstep.a caller.o callee.o
  bare hipcc --offload-arch=gfx90a -nogpuinc -c tiny.hip main.cpp
  leaves_alone any hipcc tiny.o main.o libstep.a missing.o -lmissing
}
