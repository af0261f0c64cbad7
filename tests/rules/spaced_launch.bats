load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
}

@test "spaced-launch: sources, headers and macros give the object that joined brackets give" {
  write 'in c/launch.h' '#pragma once' "#define LAUNCH(k, n) k << < n, \\" '  64 >> > (p)'
  write computed.h 'inline void late(int *p) { fill<2> <<<1, 2> > >(p); }'
  write k.hip '#include <hip/hip_runtime_api.h>' '#include <launch.h>' \
    'template <int N> __global__ void fill(int *p) { *p = N; }' '#define NAME "computed.h"' '#include NAME' \
    'const char *text = "a << <1, 2>> > b", *file = __FILE__;' \
    'int go(int *p, int n) { LAUNCH(fill<1>, n); late(p); fill<3> < < <n >> 8,' '256 >>' '> (p); return __LINE__; }'
  cp k.hip before
  build=(hipcc --offload-arch=gfx90a -cuid=same '-Iin c' -MD -MF k.d -c k.hip)
  cures spaced-launch 'expected expression' "${build[@]}"
  cmp k.hip before
  mkdir cured && mv k.o k.d cured

  sed -i 's/<< </<<</; s/>> >/>>>/' 'in c/launch.h'
  sed -i 's/> > >/>>>/' computed.h
  sed -i 's/< < </<<</; s/^256 >>/256/; s/^> (p)/>>> (p)/' k.hip
  builds_untouched "${build[@]}"
  cmp k.o cured/k.o
  cmp k.d cured/k.d
}

@test "spaced-launch: not for another error of the same text" {
  write k.hip 'template <class T> struct box {};' 'template <class T> void operator<<(box<T>, int);' \
    'template <> void operator<< <int>(box<int>, int);' 'int n = ;'
  still_fails 'expected expression' "${TO_ASSEMBLY[@]}" k.hip
  assert_nothing_logged
}
