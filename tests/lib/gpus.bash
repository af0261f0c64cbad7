# pretend_gpus VERSION...: the toolchain's kernel driver reports a CPU and these GPUs, such as 90010 for gfx90a.
pretend_gpus() {
  local node=0 version class=$BATS_TEST_TMPDIR/class
  for version in 0 "$@"; do
    write "$class/kfd/kfd/topology/nodes/$((node++))/properties" 'simd_count 4' "gfx_target_version $version"
  done
  mount_over /sys/class "$class"
}
