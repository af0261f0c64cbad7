load ../helper

@test "installed-cuda-headers: HIP's types take the place of an installed toolkit's" {
  write cuda/crt/host_config.h
  write cuda/vector_types.h 'struct int2 { char x, y; };'
  write t.cpp '#include <hip/hip_vector_types.h>' '#include <vector_types.h>' 'int main() { return sizeof(int2); }'
  cures installed-cuda-headers int2 g++ -D__HIP_PLATFORM_AMD__ -Icuda t.cpp -o app
  run -8 ./app
}

@test "installed-cuda-headers: the project's own header of a toolkit's name stays first" {
  write cuda/crt/host_config.h
  write cuda/math_constants.h
  write cuda/vector_types.h '#include "math_constants.h"' 'struct int2 { char x, y; };'
  write own/math_constants.h '#define SCALE 7'
  write t.cpp '#include <hip/hip_vector_types.h>' '#include <vector_types.h>' '#include <math_constants.h>' \
    '#ifndef SCALE' '#define SCALE 1' '#endif' 'int main() { return SCALE; }'
  cures installed-cuda-headers int2 g++ -D__HIP_PLATFORM_AMD__ -Iown -Icuda t.cpp -o app
  run -7 ./app
}

@test "installed-cuda-headers: the error stays if a shared header has a vector that HIP aligns differently" {
  write cuda/crt/host_config.h
  write cuda/vector_types.h 'struct alignas(16) double4 { double x, y, z, w; };'
  write body.h '#include <vector_types.h>' 'struct body { int id; double4 place; };'
  write t.cpp '#include <hip/hip_vector_types.h>' '#include "body.h"'
  run -1 shimmed g++ -D__HIP_PLATFORM_AMD__ -Icuda -c t.cpp
  assert_output --partial double4
  write body.h '#include <vector_types.h>' '#define JOIN(a, b) a##b' 'struct body { int id; JOIN(double, 4) place; };'
  run -1 shimmed g++ -D__HIP_PLATFORM_AMD__ -Icuda -c t.cpp
  write body.h '#include <vector_types.h>' 'struct body { int id; REAL4 place; };'
  run -1 shimmed g++ -D__HIP_PLATFORM_AMD__ -DREAL4=double4 -Icuda -c t.cpp
  write own.cpp '#include <hip/hip_vector_types.h>' '#include <vector_types.h>' 'double4 place;'
  shimmed g++ -D__HIP_PLATFORM_AMD__ -Icuda -c own.cpp
}
