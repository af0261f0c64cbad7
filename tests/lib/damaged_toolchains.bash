# Damaged and rearranged toolchains, and builds on them.

# by_path COMMAND...: like shimmed, but only PATH leads to the shim, so ROCm's variables stay as they are.
by_path() {
  # shellcheck disable=SC2016 # the inner shell expands them
  bare sh -c 'PATH=$("$0" path):$PATH exec "$@"' "$TEST_PREFIX/bin/hipshim" "$@"
}

# cures_by RUNNER RULE TEXT COMMAND...: like cures, where RUNNER is by_path or launched.
cures_by() {
  fails_bare "${@:3}"
  rm -f "$HIPSHIM_LOG"
  run "$1" "${@:4}"
  assert_success
  assert_fired "$2"
}

# launched COMMAND...: as CMake runs a compiler with hipshim for its launcher.
launched() { bare "$TEST_PREFIX/bin/hipshim" exec "$@"; }

# device_libs_without DIR FILE...: DIR becomes a copy of the opt22 toolchain's device libraries, less FILE...
device_libs_without() {
  mkdir -p "$1"
  cp "$TOOLCHAINS"/opt22/rocm/amdgcn/bitcode/*.bc "$1"
  (cd "$1" && rm -f -- "${@:2}")
}

# rdc_objects FLAG...: caller.o with the kernel `step`, callee.o with a function that it calls, and host.o.
rdc_objects() {
  cp "$TOP"/tests/fixtures/rdc/* .
  bare hipcc -nogpuinc -fgpu-rdc "$@" -c caller.hip callee.hip
  bare c++ -c host.cpp
}

# assert_kernel_linked PROGRAM ID...: it starts, and holds the kernel `step` for exactly these archs.
assert_kernel_linked() {
  assert_archs "$@"
  # Each code object's metadata names it once.
  assert_equal "$(LC_ALL=C grep -aoP '\.symbol\xa7step\.kd' "$1" | wc -l) kernels" "$(($# - 1)) kernels"
  bare "./$1"
}
