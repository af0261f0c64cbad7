load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  rdc_objects --offload-arch=gfx90a
}

@test "rdc-arch-mismatch: it names the arch that is linked without kernels" {
  run shimmed hipcc -fgpu-rdc --offload-arch=gfx908 caller.o callee.o host.o -o app
  assert_success
  assert_output 'hipshim: warning: the link is for gfx908, but caller.o has device code only for gfx90a'
  refute_has app step.kd
}

@test "rdc-arch-mismatch: silent where the objects' code serves the arch" {
  run shimmed hipcc -fgpu-rdc --offload-arch=gfx90a:xnack+ caller.o callee.o host.o -o app
  refute_output --partial hipshim
  assert_kernel_linked app gfx90a:xnack+
}
