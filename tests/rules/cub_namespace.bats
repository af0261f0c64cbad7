load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  # hipCUB's real headers take seconds to compile, so only the first test reads one.
  write small.h 'namespace hipcub { template <class T, int Lanes = 64> struct WarpReduce { enum { lanes = Lanes }; }; }'
}

@test "cub-namespace: a name that hipify leaves behind is hipCUB's" {
  write k.hip '#include <hip/hip_runtime.h>' '#include <hipcub/util_type.hpp>' \
    '__global__ void k(cub::DoubleBuffer<int> keys) { *keys.Current() = 1; }'
  cures cub-namespace "undeclared identifier 'cub'" "${TO_ASSEMBLY[@]}" k.hip
  assert_has out.s '^_Z1kN6hipcub.*DoubleBuffer'
}

@test "cub-namespace: a warp function is cured only if the source states its width" {
  write stated.hip '#include "small.h"' 'using namespace cub;' 'static_assert(WarpReduce<float, 32>::lanes == 32, "");'
  cures cub-namespace 'namespace' "${TO_ASSEMBLY[@]}" stated.hip
  rm "$HIPSHIM_LOG"
  for use in 'cub::WarpReduce<float> r;' 'using namespace cub; WarpReduce<float> r;'; do
    write assumed.hip '#include "small.h"' "$use"
    still_fails 'assumed.hip:2 depends on that number by WarpReduce' "${TO_ASSEMBLY[@]}" assumed.hip
  done
  refute_fired cub-namespace
}

@test "cub-namespace: not for a source with its own namespace" {
  write k.hip '#include "small.h"' 'namespace cub { using namespace hipcub; }' 'cub::WarpReduce<int> r;'
  builds_untouched "${TO_ASSEMBLY[@]}" k.hip
}
