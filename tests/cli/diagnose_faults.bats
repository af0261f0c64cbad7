load ../helper

@test "faults: the output of a working build has no cause" {
  write build.log '-- The HIP compiler identification is Clang 20.0.0' '-- Could NOT find rocprim (missing: rocprim_DIR)' \
    '-- Check for working HIP compiler: /opt/rocm/llvm/bin/clang++ - skipped' '-- Found hip: /opt/rocm' \
    '/opt/rocm/bin/hipcc -Werror=return-type -Wno-error -O3 --offload-arch=gfx90a -c error.cpp -lamdhip64' \
    "k.hip:3:3: warning: ignoring return value of type 'hipError_t' declared with 'nodiscard' attribute [-Wunused-value]" \
    '    3 |   printf("error: %d", hipFree(p));' '1 warning generated when compiling for gfx90a.' '[100%] Built target demo'
  run -1 hipshim diagnose build.log
  assert_output --partial 'no line looks like an error'
}
