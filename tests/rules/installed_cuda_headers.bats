load ../helper

@test "installed-cuda-headers: HIP's types take the place of an installed toolkit's" {
  write cuda/crt/host_config.h
  write cuda/vector_types.h 'struct int2 { char x, y; };'
  write t.cpp '#include <hip/hip_vector_types.h>' '#include <vector_types.h>' 'int main() { return sizeof(int2); }'
  cures installed-cuda-headers int2 g++ -D__HIP_PLATFORM_AMD__ -Icuda t.cpp -o app
  run -8 ./app
}
