load ../helper

# builds_for ID OPTION...
builds_for() {
  run -0 drive names.hip "${@:2}" compile save=code.co
  assert_archs code.co "$1"
}

uses_first_configured() {
  run -1 drive_bare names.hip compile
  assert_output 'CompileProgram: error 6'
  export HIPSHIM_ARCH='GFX90A; gfx908'
  builds_for gfx90a
  assert_fired rtc-arch
  builds_for gfx90a --gpu-architecture=compute_80
}

@test "rtc-arch: with no GPU, 5.2.3 gets the first configured arch" {
  use_hiprtc 5.2
  uses_first_configured
}

@test "rtc-arch: with no GPU, 6.3.3 gets the first configured arch" {
  use_hiprtc 6.3
  uses_first_configured
}

@test "rtc-arch: with no GPU, 6.4.3 gets the first configured arch" {
  use_hiprtc 6.4
  uses_first_configured
}

@test "rtc-arch: the current device comes before the configured arch" {
  export HIPSHIM_ARCH=gfx908
  for release in 5.2 6.4; do
    use_hiprtc $release
    with_gpu gfx90a:sramecc+:xnack-
    builds_for gfx90a:sramecc+:xnack- -arch=sm_80
  done
}

@test "rtc-arch: a device that hipRTC finds by itself needs no change" {
  use_hiprtc 5.2
  with_gpu gfx90a
  HIPSHIM_ARCH=gfx908 builds_for gfx90a
  assert_nothing_logged
}

@test "rtc-arch: a runtime that hipRTC cannot find by name still tells the device" {
  use_hiprtc 5.2
  with_gpu gfx90a
  unset LD_LIBRARY_PATH
  mv gpu/libamdhip64.so gpu/runtime.so
  export LD_PRELOAD=$PWD/gpu/runtime.so
  run -1 drive_bare names.hip compile
  HIPSHIM_ARCH=gfx908 builds_for gfx90a
}

@test "rtc-arch: of several archs it keeps the device's, or else the first" {
  use_hiprtc 5.2
  run -1 drive_bare names.hip --offload-arch={gfx908,gfx90a} compile
  builds_for gfx908 --offload-arch={gfx908,gfx90a}
  with_gpu gfx90a:sramecc+:xnack-
  builds_for gfx90a --offload-arch=gfx908,gfx90a:xnack+,gfx90a
}

@test "rtc-arch: the caller's arch wins, unless the policy is replace" {
  use_hiprtc 5.2
  export HIPSHIM_ARCH=gfx90a
  builds_for gfx908 --gpu-architecture=gfx908 --offload-arch=gfx908
  assert_nothing_logged
  HIPSHIM_ARCH_POLICY=replace builds_for gfx90a --offload-arch=gfx908
}

@test "rtc-arch: an arch in HIPRTC_COMPILE_OPTIONS_APPEND counts" {
  use_hiprtc 6.4
  HIPSHIM_ARCH=gfx90a HIPRTC_COMPILE_OPTIONS_APPEND=--offload-arch=gfx908 builds_for gfx908
  assert_nothing_logged
}

@test "rtc-arch: where no runtime answers, the kernel driver's GPU comes before the configured arch" {
  use_hiprtc 5.2
  write class/kfd/kfd/topology/nodes/1/properties 'gfx_target_version 90010'
  mount_over /sys/class class
  HIPSHIM_ARCH=gfx908 builds_for gfx90a
}

@test "rtc-arch: where no runtime answers, an override takes the place of the kernel driver's GPU" {
  use_hiprtc 5.2
  pretend_gpus 110504
  HSA_OVERRIDE_GFX_VERSION=10.3.0 builds_for gfx1030
}
