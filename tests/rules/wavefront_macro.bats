load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt22
  write size.hip 'extern "C" __attribute__((global)) void sizes(int *p) {' \
    '  p[0] = 1000 + __AMDGCN_WAVEFRONT_SIZE; p[1] = 2000 + __AMDGCN_WAVEFRONT_SIZE__; }'
}

# assert_size SIZE FLAG...: both macros are SIZE, and so is the wavefront that the kernel declares.
assert_size() {
  with_clang 22 -nogpuinc -nogpulib -O1 --cuda-device-only -S size.hip -o size.s "${@:2}"
  assert_has size.s "\.wavefront_size: +$1$"
  assert_has size.s "$(printf '0x[0-9a-f]*%x' $((1000 + $1)))"
  assert_has size.s "$(printf '0x[0-9a-f]*%x' $((2000 + $1)))"
}

@test "wavefront-macro: HIP 6's headers compile on clang 22, with each pass's own size" {
  write passes.hip '#include <hip/hip_runtime.h>' '#if defined(__gfx1030__)' 'static_assert(warpSize == 32);' \
    '#else' 'static_assert(warpSize == 64);' '#endif'
  cures wavefront-macro "undeclared identifier '__AMDGCN_WAVEFRONT_SIZE'" \
    hipcc --offload-arch={gfx90a,gfx1030} -Wall -Werror -Wno-unused-command-line-argument -fsyntax-only passes.hip
}

@test "wavefront-macro: the value is the size that the kernel is built for" {
  assert_size 64 --offload-arch=gfx90a:xnack+
  assert_size 64 --offload-arch=gfx942 -mno-wavefrontsize64
  for arch in gfx1030 gfx1100 gfx1201 gfx1250 gfx11-generic; do assert_size 32 --offload-arch=$arch; done
}

@test "wavefront-macro: it follows -mwavefrontsize64 in every spelling" {
  assert_size 64 --offload-arch=gfx1100 -mwavefrontsize64
  assert_size 64 --offload-arch=gfx1100 -Xarch_gfx1100 -mwavefrontsize64
  assert_size 64 --offload-arch=gfx1100 -Xclang -target-feature -Xclang +wavefrontsize64
  assert_size 32 --offload-arch=gfx1100 -mwavefrontsize64 -mno-wavefrontsize64
}

@test "wavefront-macro: an #if that was silently false holds again, in a forced include too" {
  write first.h '#if __AMDGCN_WAVEFRONT_SIZE == 32' 'narrow' '#else' 'wide' '#endif'
  touch empty.hip
  local flags=(-nogpuinc -nogpulib --offload-arch=gfx1030 --cuda-device-only -include first.h -E -P empty.hip)
  assert_equal "$(bare clang++-22 "${flags[@]}" | xargs)" wide
  assert_equal "$(with_clang 22 "${flags[@]}" | xargs)" narrow
}

@test "wavefront-macro: a use in a -D or on stdin counts" {
  write lanes.hip 'static_assert(LANES > 0);'
  with_clang 22 -nogpuinc -nogpulib -DLANES=__AMDGCN_WAVEFRONT_SIZE__ -fsyntax-only lanes.hip
  with_clang 22 -nogpuinc -nogpulib --offload-arch=gfx1030 --cuda-device-only -S -o size.s -x hip - <size.hip
  assert_has size.s 0x408
}

@test "wavefront-macro: -save-temps and -MD work" {
  assert_size 32 --offload-arch=gfx1030 -save-temps
  write host.hip 'int lanes = __AMDGCN_WAVEFRONT_SIZE;'
  with_clang 22 -nogpuinc -nogpulib --offload-arch=gfx1030 -MD -c host.hip
  assert_dependencies_exist host.d
}

@test "wavefront-macro: clang 15 gets the newer spelling, with each pass's size" {
  use_toolchain debian12
  write twin.hip '#ifdef __gfx1030__' 'static_assert(__AMDGCN_WAVEFRONT_SIZE__ == 32, "");' '#else' \
    'static_assert(__AMDGCN_WAVEFRONT_SIZE__ == 64, "");' '#endif'
  cures wavefront-macro undeclared hipcc -nogpuinc --offload-arch={gfx90a,gfx1030} -fsyntax-only twin.hip
  settles hipcc --offload-arch=gfx90a -c twin.hip
}

@test "wavefront-macro: the user's own definition wins" {
  write own.hip 'static_assert(__AMDGCN_WAVEFRONT_SIZE == 7);'
  leaves_alone wavefront-macro hipcc -D__AMDGCN_WAVEFRONT_SIZE=7 -c own.hip
  leaves_alone wavefront-macro hipcc -U__AMDGCN_WAVEFRONT_SIZE -c own.hip
  echo 'static_assert(__AMDGCN_WAVEFRONT_SIZE__ == 64);' >>own.hip
  with_clang 22 -nogpuinc -nogpulib -Werror -D__AMDGCN_WAVEFRONT_SIZE=7 -fsyntax-only own.hip
}

@test "wavefront-macro: not for a source without it, a second time, or a clang that has it" {
  fixture tiny.hip
  leaves_alone any hipcc --offload-arch=gfx90a -c tiny.hip
  write runtime.hip '#include <hip/hip_runtime.h>'
  settles hipcc --offload-arch=gfx1030 -c runtime.hip
  use_toolchain forky
  leaves_alone any hipcc --offload-arch=gfx90a -c size.hip
}

# A kernel whose name has the size in it, as TEMPLATE_ARGUMENT gives it.
write_template() {
  write sum.hip "${@:2}" '#include <hip/hip_runtime_api.h>' \
    'template <int Lanes> __global__ void sum(int *p) { *p = Lanes; }' "void *entry() { return (void *)sum<$1>; }"
}

assert_both_halves_have() {
  assert_regex "$(nm sum.o)" " _Z3sumILi$1EEvPi"
  assert_has sum.o "_Z3sumILi$1EEvPi\.kd"
}

@test "wavefront-macro: the host registers the kernel that the GPU code has" {
  write_template __AMDGCN_WAVEFRONT_SIZE
  cures wavefront-macro undeclared hipcc --offload-arch=gfx1100 -c sum.hip
  assert_both_halves_have 32
  use_toolchain debian12
  write_template __AMDGCN_WAVEFRONT_SIZE__
  shimmed hipcc --offload-arch=gfx1030 -c sum.hip
  assert_both_halves_have 32
}

@test "wavefront-macro: with archs of both sizes, only device code may depend on it" {
  write_template LANES '#define LANES __AMDGCN_WAVEFRONT_SIZE'
  run -1 shimmed hipcc --offload-arch={gfx90a,gfx1100} -MD -c sum.hip
  assert_output --partial 'host code depends on it'
  write own.hip '#include <hip/hip_runtime_api.h>' '#include "size.hip"'
  cures wavefront-macro undeclared hipcc --offload-arch={gfx90a,gfx1100} -c own.hip
  assert_archs own.o gfx90a gfx1100
}

@test "wavefront-macro: a source with a fallback of its own comes out as without the shim" {
  write_template __AMDGCN_WAVEFRONT_SIZE '#ifndef __AMDGCN_WAVEFRONT_SIZE' '#define __AMDGCN_WAVEFRONT_SIZE 32' '#endif'
  shimmed hipcc --offload-arch=gfx90a -c sum.hip
  assert_both_halves_have 32
  assert_nothing_logged
}
