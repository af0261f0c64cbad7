# Running device code in the executor of tests/kernels.

# kernel_sources: copies the kernels here, since a toolchain in a chroot sees only /tmp.
kernel_sources() { cp "$TOP"/tests/kernels/sources/* .; }

# Add the arch, the source and the output. It is bitcode, because LLVM cannot read all the text of older releases.
TO_DEVICE_IR=(hipcc -std=c++17 -O3 --cuda-device-only -c -emit-llvm -Wno-unused-command-line-argument -x hip)

# device_ir NAME ARCH [FLAG...]: compiles NAME.cu under the shim, to NAME-ARCH.bc.
device_ir() { shimmed "${TO_DEVICE_IR[@]}" --offload-arch="$2" "${@:3}" "$1.cu" -o "$1-$2.bc"; }

# compare_kernels IR TABLE [KERNEL...] [--step-limit=N]: TABLE is a name in tests/kernels/tables, or a path.
compare_kernels() {
  local table=$2
  [[ $table == */* ]] || table=$TOP/tests/kernels/tables/$table.txt
  python3 -B "$TOP/tests/kernels/compare.py" "$TEST_BUILD/tests/libexecutor.so" "$1" "$table" "${@:3}"
}

# assert_kernels_match COUNT IR TABLE [KERNEL...]: that many kernels run, and all write what the table has.
assert_kernels_match() {
  run compare_kernels "${@:2}"
  assert_output "$1 of $1 kernels match"
}
