load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  write old.cpp '#ifdef __HIP_PLATFORM_HCC__' 'int on_amd;' '#else' '#error no CUDA here' '#endif'
}

@test "platform-hcc-macro: HIP sources and HIP's host sources take the same branch" {
  export HIPSHIM_ENABLE=platform-hcc-macro
  cures platform-hcc-macro 'no CUDA here' hipcc --offload-arch=gfx90a --cuda-host-only -c old.cpp -o hip.o
  cures platform-hcc-macro 'no CUDA here' g++ -D__HIP_PLATFORM_AMD__ -c old.cpp -o host.o
  assert_has hip.o on_amd
  assert_has host.o on_amd
}

@test "platform-hcc-macro: only when enabled, not for other code, and not against the command" {
  leaves_alone any hipcc --offload-arch=gfx90a -c old.cpp
  export HIPSHIM_ENABLE=platform-hcc-macro
  leaves_alone any g++ -c old.cpp
  leaves_alone any hipcc --offload-arch=gfx90a -U__HIP_PLATFORM_HCC__ -c old.cpp
}
