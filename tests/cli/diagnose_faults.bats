load ../helper

FAULTS=$TOP/shim/tool/diagnose/faults
LOGS=$TOP/tests/fixtures/build_logs

# Splits the topic files into 1.log, 2.log and so on, and prints each number with the causes that it expects.
split_logs() { awk '/^=== / { close(n ".log"); print ++n, substr($0, 5); next } { print >(n ".log") }' "$LOGS"/*.txt; }

@test "faults: each test log gives its causes and no others" {
  split_logs >expected
  while read -r number _; do
    echo "$number"
    hipshim diagnose --json "$number.log" || true
  done <expected >reports
  jq -rs 'range(0; length; 2) as $i | "\(.[$i]) \([.[$i + 1].causes[] | select(.alternative | not).id] |
    if . == [] then "nothing" else join(" ") end)"' reports >found
  diff expected found
}

@test "faults: each fault has a test log" {
  sed -nE 's/^\[(fault|also) (.*)\]$/\2/p' "$FAULTS"/*.ini | sort -u >faults
  assert [ -s faults ]
  assert_equal "$(split_logs | tr ' ' '\n' | sort -u | comm -23 faults -)" ''
}

@test "faults: the output of a working build has no cause" {
  write build.log '-- The HIP compiler identification is Clang 20.0.0' '-- Could NOT find rocprim (missing: rocprim_DIR)' \
    '-- Check for working HIP compiler: /opt/rocm/llvm/bin/clang++ - skipped' '-- Found hip: /opt/rocm' \
    '/opt/rocm/bin/hipcc -Werror=return-type -Wno-error -O3 --offload-arch=gfx90a -c error.cpp -lamdhip64' \
    "k.hip:3:3: warning: ignoring return value of type 'hipError_t' declared with 'nodiscard' attribute [-Wunused-value]" \
    '    3 |   printf("error: %d", hipFree(p));' '1 warning generated when compiling for gfx90a.' '[100%] Built target demo'
  run -1 hipshim diagnose build.log
  assert_output --partial 'no line looks like an error'
}
