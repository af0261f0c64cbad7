load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  write old.c '#include <hip/hip_runtime_api.h>' \
    'hipError_t hipPointerGetAttributes(hipPointerAttribute_t *a, const void *p) { a->type = hipMemoryTypeDevice; return hipSuccess; }' \
    'int main(void) { hipPointerAttribute_t a; int type = 5, memoryType = 7;' \
    'return hipPointerGetAttributes(&a, 0) || a.memoryType != hipMemoryTypeDevice || type + memoryType != 12; }'
  FOR_HIP=(-D__HIP_PLATFORM_AMD__ -I/opt/rocm/include)
}

@test "renamed-memory-type: the old name reads the new member in C, and other names stay apart" {
  HIPSHIM_ENABLE=renamed-memory-type cures renamed-memory-type memoryType gcc "${FOR_HIP[@]}" old.c -o old
  ./old
}

@test "renamed-memory-type: a HIP source keeps the struct's name and the function's symbol" {
  write k.hip '#include <hip/hip_runtime_api.h>' \
    'int kind(hipPointerAttribute_t *a) { return hipPointerGetAttributes(a, 0) ? -1 : a->memoryType; }'
  HIPSHIM_ENABLE=renamed-memory-type cures renamed-memory-type "no member named 'memoryType'" \
    hipcc --offload-arch=gfx90a --cuda-host-only -c k.hip -o k.o
  assert_regex "$(nm k.o)" 'T _Z4kindP21hipPointerAttribute_t.*U hipPointerGetAttributes'
}

@test "renamed-memory-type: only when enabled, and not for a source that has been ported" {
  still_fails memoryType gcc "${FOR_HIP[@]}" -c old.c
  sed -i 's/a\.memoryType/a.type/' old.c
  HIPSHIM_ENABLE=renamed-memory-type builds_untouched gcc "${FOR_HIP[@]}" -c old.c
}
