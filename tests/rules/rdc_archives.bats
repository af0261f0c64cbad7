load ../helper

# links_every_way RUNNER LINKER: the kernel lies in an archive, and the link has no flag for device code.
links_every_way() {
  rdc_objects --offload-arch=gfx90a
  rm -f ./*.a
  ar rc libstep.a caller.o callee.o
  ar rc libhost.a host.o
  for inputs in 'host.o libstep.a' 'host.o -L. -lstep' 'host.o -L . -l :libstep.a' \
    'host.o -Wl,--whole-archive,libstep.a,--no-whole-archive' '-L. -lhost -lstep'; do
    rm -f app
    # shellcheck disable=SC2086 # several words
    "$1" "$2" $inputs -o app
    assert_kernel_linked app gfx90a
  done
  assert_fired rdc-archives
  settles "$2" -L. -lhost -lstep
}

@test "rdc-archives: hipcc 5" { links_every_way shimmed hipcc; }

@test "rdc-archives: clang 15" { links_every_way launched clang++-15; }

@test "rdc-archives: hipcc 7 with clang 19" {
  use_toolchain opt19
  links_every_way by_path hipcc
}

@test "rdc-archives: clang 22" {
  use_toolchain opt22
  links_every_way launched clang++-22
}

@test "rdc-archives: with all the flags, clang 15 silently drops an archive's kernels and clang 19 fails" {
  local link=(hipcc -fgpu-rdc --offload-arch=gfx90a host.o callee.o -L. -lstep -o app)
  rdc_objects --offload-arch=gfx90a
  ar rc libstep.a caller.o
  bare "${link[@]}" -B/usr/lib/llvm-15/bin
  refute_has app step.kd
  shimmed "${link[@]}" -Werror
  assert_kernel_linked app gfx90a

  use_toolchain opt19
  rdc_objects --offload-arch=gfx90a
  ar rc libstep.a caller.o
  cures rdc-archives __hip_gpubin_handle "${link[@]}"
  assert_kernel_linked app gfx90a
}

@test "rdc-archives: not where clang finds the device code by itself" {
  use_toolchain opt22
  rdc_objects --offload-arch=gfx90a
  ar rc libstep.a caller.o callee.o
  leaves_alone any hipcc -fgpu-rdc --offload-arch=gfx90a host.o libstep.a
  leaves_alone any hipcc -fgpu-rdc --offload-arch=gfx90a host.o -L. -lstep
}
