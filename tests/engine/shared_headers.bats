# The guard against a cure that makes one file read a header differently from the program's others.
load ../helper

HIP='#include <hip/hip_runtime_api.h>'
AMD='#ifdef __HIP_PLATFORM_AMD__'
CHECK=(g++ -fsyntax-only)
HOST_PASS=(hipcc --offload-arch=gfx90a --cuda-host-only -fsyntax-only)

setup() {
  start_in_sandbox
  write gpu.cpp "$HIP" '#include "job.h"'
}

# declines RULE PLACE COMMAND...
declines() {
  rm -f "$HIPSHIM_LOG"
  still_fails "$1 is not applied to this file alone, because other files would read " "${@:3}"
  assert_output --partial "$2 differently"
  refute_fired "$1"
}

is_cured() {
  rm -f "$HIPSHIM_LOG"
  run -0 shimmed "${@:2}"
  assert_fired "$1"
}

@test "guard: any kind of line under a changed #if counts" {
  for line in 'typedef long size;' '#define PAD 8' '#pragma pack(1)' '#include <stddef.h>'; do
    write job.h '#pragma once' "$AMD" "$line" '#endif'
    declines platform-macro job.h:2 "${CHECK[@]}" gpu.cpp
  done
}

@test "guard: an #if that comes out the same, or has nothing in it, does not count" {
  write job.h '#if defined(__HIP_PLATFORM_AMD__) || defined(GPU)' 'int a;' '#endif' "$AMD" '// nothing yet' '#endif' \
    'inline __host__ int flags() { return hipStreamDefault; }' 'const char *const built = __TIME__;'
  is_cured platform-macro "${CHECK[@]}" -DGPU gpu.cpp
}

@test "guard: a header is found wherever and however it is included" {
  write inc/job "$AMD" 'int a;' '#endif'
  write inc/hip/job.h '#include <job>'
  write system.cpp "$HIP" '#include <job>'
  declines platform-macro inc/job:1 "${CHECK[@]}" -isystem inc system.cpp
  write computed.cpp "$HIP" '#include NAME'
  declines platform-macro inc/job:1 "${CHECK[@]}" -Iinc '-DNAME=<hip/job.h>' computed.cpp
  write forced.cpp "$HIP"
  declines platform-macro inc/job:1 "${CHECK[@]}" -include inc/job forced.cpp
  write only_cured.cpp "$HIP" "$AMD" '#include "inc/job"' '#endif'
  declines platform-macro inc/job:1 "${CHECK[@]}" only_cured.cpp
}

@test "guard: a header that no file gets through without the cure may depend on it" {
  write gpu.h '#ifndef GPU_H' '#define GPU_H' "$HIP" '#endif'
  write job.h '#include "gpu.h"' "$AMD" 'int a;' '#endif'
  is_cured platform-macro "${CHECK[@]}" gpu.cpp
  write job.h '#ifdef WITH_GPU' "$HIP" "$AMD" 'int a;' '#endif' '#endif'
  is_cured platform-macro "${CHECK[@]}" -DWITH_GPU gpu.cpp
  write job.h "$AMD" 'int a;' '#else' '#error no platform' '#endif'
  is_cured platform-macro "${CHECK[@]}" gpu.cpp
}

@test "guard: not if another file's macros can avoid the fault" {
  for condition in '#ifdef WITH_GPU' '#ifndef NO_GPU'; do
    write job.h "$condition" "$HIP" '#endif' "$AMD" 'int a;' '#endif'
    declines platform-macro job.h:4 "${CHECK[@]}" -DWITH_GPU gpu.cpp
  done
  write job.h "$AMD" 'int a;' '#elif defined(CPU_ONLY)' 'long a;' '#else' '#error no platform' '#endif'
  declines platform-macro job.h:1 "${CHECK[@]}" gpu.cpp
}

@test "guard: a raised standard counts in a device pass alone, and outside an #if" {
  use_toolchain opt19
  write scan.hip '#include <rocprim/config.hpp>' '#include "job.h"'
  write job.h '#if defined(__gfx1030__) && __cplusplus > 201103L' 'using size = long;' '#endif'
  declines std-pinned-too-old job.h:1 hipcc --offload-arch=gfx90a,gfx1030 -std=c++11 -fsyntax-only scan.hip
  write job.h 'struct job {' 'char pad[__cplusplus % 1000];' '};'
  declines std-pinned-too-old job.h:2 "${HOST_PASS[@]}" -std=c++11 scan.hip
  sed -i '1i #include <rocprim/config.hpp>' job.h
  is_cured std-pinned-too-old "${HOST_PASS[@]}" -std=c++11 scan.hip
}

@test "guard: a stand-in is seen by __has_include only under the name that was missed" {
  use_toolchain_without_cuda opt19
  write job.h '#if __has_include(<vector_types.h>)' 'typedef float4 point;' '#endif' '#ifdef LATER' '#endif'
  for compiler in "${HOST_PASS[*]}" "${CHECK[*]} -D__HIP_PLATFORM_AMD__ -I/opt/rocm/include"; do
    read -ra compile <<<"$compiler"
    write gpu.cpp '#include <vector_functions.h>' '#include "job.h"'
    is_cured cuda-headers "${compile[@]}" gpu.cpp
    write gpu.cpp '#include <vector_types.h>' '#include "job.h"'
    declines cuda-headers job.h:1 "${compile[@]}" gpu.cpp
  done
  declines cuda-headers job.h:1 sh -c 'cat gpu.cpp | clang++-19 --offload-arch=gfx90a --cuda-host-only -fsyntax-only -x hip -'
}

@test "guard: a header that needs one stand-in may not test for another" {
  use_toolchain_without_cuda opt19
  write job.h '#include <vector_functions.h>' '#if __has_include(<vector_types.h>)' 'int a;' '#endif'
  write gpu.hip '#include <vector_types.h>' '#include "job.h"'
  declines cuda-headers job.h:2 "${HOST_PASS[@]}" gpu.hip
}

@test "guard: a cure for HIP compiles may change only a header that no host compiler gets through" {
  use_toolchain opt22
  write gpu.hip '#include "job.h"' 'static_assert(lanes == 64, "");'
  write job.h '#if __AMDGCN_WAVEFRONT_SIZE == 64' 'const int lanes = 64;' '#else' 'const int lanes = 32;' '#endif'
  declines wavefront-macro job.h:1 "${HOST_PASS[@]}" gpu.hip
  echo '#include <hip/hip_runtime.h>' >>job.h
  declines wavefront-macro job.h:1 "${HOST_PASS[@]}" gpu.hip
  echo '__device__ inline int lane() { return __lane_id(); }' >>job.h
  is_cured wavefront-macro "${HOST_PASS[@]}" gpu.hip
}

@test "guard: a class counts to which the same text gives another size under a raised standard" {
  use_toolchain opt19
  write scan.hip '#include <rocprim/config.hpp>' '#include "job.h"'
  write job.h 'struct options { int n = 1; };' 'static_assert(__cplusplus >= 201103L, "");'
  is_cured std-pinned-too-old "${HOST_PASS[@]}" -std=c++11 scan.hip
  echo 'struct job { char a[1 + __is_aggregate(options)]; };' >>job.h
  still_fails 'struct job would have another size in other files' "${HOST_PASS[@]}" -std=c++11 scan.hip
}

@test "guard: so does one that depends on the conversions of __half" {
  use_toolchain opt19
  write job.h '#include <hip/hip_fp16.h>' 'struct job { char a[1 + __is_convertible(__half, float)]; };'
  write gpu.hip '#include "job.h"' 'float widen(__half h) { return h; }'
  still_fails 'struct job would have another size in other files' \
    "${HOST_PASS[@]}" -D__HIP_NO_HALF_CONVERSIONS__ -U__CUDA_NO_HALF_CONVERSIONS__ gpu.hip
}

@test "guard: and one whose size follows a host wavefront of 32" {
  use_toolchain opt22
  write job.h 'struct job { int slots[__AMDGCN_WAVEFRONT_SIZE]; };'
  write gpu.hip '#include "job.h"'
  is_cured wavefront-macro "${HOST_PASS[@]}" gpu.hip
  still_fails 'struct job would have another size in other files' "${HOST_PASS[@]/gfx90a/gfx1100}" gpu.hip
}

@test "guard: a header with a fallback of its own is not given two values" {
  use_toolchain opt22
  write job.h '#ifndef __AMDGCN_WAVEFRONT_SIZE' '#define __AMDGCN_WAVEFRONT_SIZE 32' '#endif' '#include <hip/hip_runtime.h>'
  write gpu.hip '#include <hip/hip_runtime.h>' '#include "job.h"'
  declines wavefront-macro job.h:1 "${HOST_PASS[@]}" gpu.hip
}

@test "guard: its runs write no file, and get arguments that hipcc's shell would break" {
  write scan.hip '#include <rocprim/warp/warp_reduce.hpp>' '#include "job.h"'
  write job.h '#if __cplusplus > 201103L' 'const char *text = TEXT;' '#endif'
  declines std-too-old job.h:1 hipcc --offload-arch=gfx90a '-DTEXT="a (b"' -MD -MF own.d -save-temps -c scan.hip
  assert_equal "$(find . -name 'header*' -o -name a.out -o -name '*.o')" ''
}
