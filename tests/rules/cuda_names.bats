load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
}

@test "cuda-names: functions, types, attributes and FLT_MAX" {
  write k.hip '#include <hip/hip_runtime_api.h>' \
    'cudaError_t ask(int *n, cudaDeviceProp *) { return cudaDeviceGetAttribute(n, cudaDevAttrWarpSize, 0); }' \
    '#include <hip/library_types.h>' 'cudaDataType_t type = CUDA_R_16BF;' 'float most = FLT_MAX;'
  cures cuda-names "'cudaError_t'" hipcc --offload-arch=gfx90a --cuda-host-only -S k.hip -o host.s
  assert_has host.s '(jmp|call).*hipDeviceGetAttribute'
  assert_has host.s 0x7f7fffff
  assert_regex "$(grep -A1 '^type:' host.s)" 'long.14'
}

@test "cuda-names: not for a name that HIP lacks, or one that the source maps itself" {
  write k.hip '#include <hip/hip_runtime_api.h>' '#define cudaFree hipFree' 'auto drop = cudaFree;'
  builds_untouched "${TO_ASSEMBLY[@]}" k.hip
  write other.hip '#include <hip/hip_runtime_api.h>' 'int version = CUDART_VERSION, made = cudaMadeUp();'
  still_fails "undeclared identifier 'CUDART_VERSION'" "${TO_ASSEMBLY[@]}" other.hip
  assert_nothing_logged
}

@test "cuda-names: more missing names than ten tries would show" {
  local names
  names=$(grep -ohE '\bhipError(Peer|StreamCapture|HostMemory)\w+ =' /usr/include/hip/hip_runtime_api.h | tr -d '= ' | sort -u)
  write t.hip '#include <hip/hip_runtime_api.h>' "$(sed -E 's/hip(.*)/int is\1 = cuda\1;/' <<<"$names")"
  shimmed hipcc --offload-arch=gfx90a -ferror-limit=1 --cuda-host-only -c t.hip
  assert [ "$(nm t.o | grep -c isError)" -gt 10 ]
  assert_equal "$(jq -s 'map(.try) | max' "$HIPSHIM_LOG")" 3
}
