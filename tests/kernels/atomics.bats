# tests/next/kernels.bats has the same for HIP 7.2.
load ../helper

setup() {
  start_in_sandbox
  kernel_sources
}

@test "kernels: 16-byte atomics give CUDA's results under contention, and others without the lock" {
  assert_atomics_match gfx90a gfx1030
  for arch in gfx90a gfx1030; do
    llvm-dis-22 atomics-$arch.bc -o - | sed 's/= atomicrmw xchg .*/= add i32 0, 0/' >unlocked.ll
    run -1 compare_kernels unlocked.ll atomics
    for kernel in add in_both_arms exchange retry_loop; do assert_line --regexp "^contended_$kernel: wrong"; done
  done
}

@test "kernels: 16-byte atomics match on HIP 6.4 too, and hang if the lanes do not take turns" {
  use_toolchain forky
  assert_atomics_match gfx942 gfx1100
  cp "$TEST_PREFIX"/share/hipshim/include/hipshim/{generic,locked}_atomics.h .
  sed -i 's/if (Wave::lane() == .*) {/{/' locked_atomics.h
  device_ir atomics gfx942 -include generic_atomics.h -Wno-atomic-alignment
  run -1 compare_kernels atomics-gfx942.bc atomics contended_add --step-limit=20000
  assert_line --regexp '^contended_add: hang'
}

@test "kernels: rocPRIM's scan, sort and reduce on the family path" {
  use_toolchain opt22
  assert_rocprim_matches family gfx950 gfx909
}

@test "kernels: the same where the family's stores get other cache bits" {
  use_rocprim_70
  assert_rocprim_matches family gfx940
  assert_has device_wide-gfx940.ll 'asm .*_store_dwordx4.* sc0 sc1'
}

@test "kernels: the same on the 8-byte path, for the unknown arch and for a known one beside it" {
  use_toolchain opt22
  assert_rocprim_matches 8-byte gfx701 gfx1100
}
