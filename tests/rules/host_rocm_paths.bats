load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  write t.cpp '#include <hip/hip_runtime_api.h>' 'int version = HIP_VERSION_MAJOR;' 'int main() { return version; }'
  COMPILE=(g++ -D__HIP_PLATFORM_AMD__ t.cpp -o app)
}

# A ROCm with a library that the distribution lacks, and t.o, which calls it.
rocm_with_library() {
  use_private_copy
  write marker.c 'int mark(void) { return 7; }'
  bare cc -shared -fPIC marker.c -Wl,-soname,libroctx64.so -o /opt/rocm/lib/libroctx64.so
  write t.c 'int mark(void);' 'int main(void) { return mark(); }'
  bare cc -c t.c
}

@test "host-rocm-paths: host code for HIP finds the headers of the installed ROCm" {
  cures host-rocm-paths 'hip/hip_runtime_api.h: No such file' "${COMPILE[@]}"
  run -6 bare ./app
}

@test "host-rocm-paths: a missing library comes from the ROCm whose runtime the link has" {
  rocm_with_library
  mkdir runtime && ln -s /opt/rocm/lib/libamdhip64.so runtime
  cures host-rocm-paths 'cannot find -lroctx64' cc t.o -Lruntime -lamdhip64 -l roctx64 -o app
  LD_LIBRARY_PATH=/opt/rocm/lib run -7 bare ./app
}

@test "host-rocm-paths: a link with the runtime of another install keeps the error" {
  rocm_with_library
  bare cc -shared -fPIC marker.c -o libamdhip64.so
  still_fails 'cannot find -lroctx64' cc t.o -L. -lamdhip64 -lroctx64 -o app
  assert_nothing_logged
}

@test "host-rocm-paths: not for a command that names the folder, or that does not ask for HIP" {
  builds_untouched "${COMPILE[@]}" -I/opt/rocm/include
  still_fails 'No such file' g++ -c t.cpp
  assert_nothing_logged
}

@test "host-rocm-paths: a source that tests for HIP keeps its answer" {
  write optional.h '#if __has_include(<hip/hip_runtime_api.h>)' '#define HAS_HIP' '#endif'
  echo '#include "optional.h"' >>t.cpp
  still_fails 'optional.h:1 differently; give every file -idirafter/opt/rocm/include' "${COMPILE[@]}"
  assert_nothing_logged
}
