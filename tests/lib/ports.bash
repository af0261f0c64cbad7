# For the rules that cure what hipify leaves behind.

# Add the source and any further flags. The device code goes to out.s.
# shellcheck disable=SC2034 # the tests use it
TO_ASSEMBLY=(hipcc --offload-arch=gfx90a --cuda-device-only -S -o out.s)

# A machine with the CUDA toolkit can have its headers in /usr/local/include.
use_toolchain_without_cuda() {
  use_toolchain "$1"
  mkdir -p no-cuda
  mount_over /usr/local/include no-cuda
}

# builds_untouched COMMAND...: it works under the shim, which changes nothing.
builds_untouched() {
  rm -f "$HIPSHIM_LOG"
  run -0 shimmed "$@"
  assert_nothing_logged
}

# still_fails TEXT COMMAND...: it fails under the shim too, and says TEXT.
still_fails() {
  run shimmed "${@:2}"
  assert_failure
  assert_output --partial "$1"
}

# pose_as_hip MAJOR MINOR: the opt toolchain sees ./hip, a copy of its HIP headers, and takes it for that release.
pose_as_hip() {
  cp -R "$TOOLCHAINS/$TEST_TOOLCHAIN/rocm/include/hip" "$TOOLCHAINS/$TEST_TOOLCHAIN/rocm/share/hip/version" .
  sed -i -E "s/(HIP_VERSION_MAJOR[ =])[0-9]+/\1$1/; s/(HIP_VERSION_MINOR[ =])[0-9]+/\1$2/" hip/hip_version.h version
  mount_over /opt/rocm/include/hip hip
  mount_over /opt/rocm/share/hip/version version
}
