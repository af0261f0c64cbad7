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

# device_irs NAME ARCHS [FLAG...]: the same for several archs, separated by commas. One command retries less often.
device_irs() {
  local arch flags=()
  for arch in ${2//,/ }; do flags+=(--offload-arch="$arch"); done
  shimmed "${TO_DEVICE_IR[@]}" "${flags[@]}" "${@:3}" "$1.cu" || return
  for arch in ${2//,/ }; do mv "$1"-hip-*-"$arch".bc "$1-$arch.bc"; done
}

# assert_stand_ins_match COUNT WAVE64_ARCH WAVE32_ARCH: with 32 lanes there is one kernel less, for a tile of 64.
assert_stand_ins_match() {
  local name rule
  # One file, in which the first try stops early, at a missing header.
  for name in reduce names intrinsics assertions executor; do
    cat $name.cu >>all.cu
    cat "$TOP/tests/kernels/tables/$name.txt" >>all.txt
  done
  device_irs all "$2,$3" -ferror-limit=0
  for rule in cuda-headers cuda-intrinsics cuda-names half-shuffles; do assert_fired $rule; done
  assert_kernels_match "$1" "all-$2.bc" ./all.txt
  assert_kernels_match $(($1 - 1)) "all-$3.bc" ./all.txt
}

# assert_atomics_match WAVE64_ARCH WAVE32_ARCH
assert_atomics_match() {
  HIPSHIM_ENABLE=generic-16-byte-atomics device_irs atomics "$1,$2" -Wno-atomic-alignment
  assert_fired generic-16-byte-atomics
  assert_kernels_match 8 "atomics-$1.bc" atomics
  assert_kernels_match 8 "atomics-$2.bc" atomics
}

assert_cub_matches() {
  device_ir cub "$1"
  assert_fired cuda-headers
  assert_fired cub-namespace
  assert_kernels_match 1 "cub-$1.bc" cub
}

# execute ARCHS nvcc|hipcc ARG...: tests/kernels/execute, from a copy that a toolchain in a chroot can see.
execute() {
  local copy=$BATS_TEST_TMPDIR/executor
  if [[ ! -d $copy ]]; then
    mkdir "$copy"
    cp -R "$TOP"/tests/kernels/{execute,capture,executor,runtime} "$TEST_BUILD/tests/libexecutor.so" "$copy"
  fi
  bare "$copy/execute" --hipshim "$TEST_PREFIX/bin/hipshim" --library "$copy/libexecutor.so" "$@"
}

# assert_prints TABLE ARCHS nvcc|hipcc ARG...: on each arch, the program prints what the table has.
assert_prints() {
  local arch
  run --separate-stderr execute "${@:2}"
  assert_success
  assert_output "$(for arch in ${2//,/ }; do
    [[ $2 != *,* ]] || echo "== $arch"
    grep -v '^#' "$TOP/tests/kernels/tables/$1.txt"
  done)"
}

# assert_cuda_program_matches NAME [ARCHS]: the same for a source or folder of tests/kernels/programs, and hipshim's nvcc.
assert_cuda_program_matches() {
  local inputs=("$1.cu")
  cp -R "$TOP"/tests/kernels/programs/* .
  [[ ! -d $1 ]] || inputs=(-rdc=true "$1"/*.c*)
  assert_prints "$1" "${2:-gfx942,gfx1100}" nvcc -std=c++17 -arch=sm_80 -fmad=false --extended-lambda "${inputs[@]}"
}

# assert_program_matches NAME ARCH...: the same for NAME.cu and hipcc. It leaves the device code in NAME-ARCH.bc.
assert_program_matches() {
  local archs=("${@:2}")
  EXECUTOR_SAVE=$1 assert_prints "$1" "$(IFS=, && echo "${archs[*]}")" \
    hipcc -std=c++17 -O3 -Xarch_host -O0 "${archs[@]/#/--offload-arch=}" "$1.cu"
}

# assert_rocprim_matches family|8-byte ARCH...: rocprim-atomics takes that path, and the results are CUB's.
assert_rocprim_matches() {
  local arch
  assert_program_matches device_wide "${@:2}"
  assert_fired rocprim-atomics
  for arch in "${@:2}"; do
    llvm-dis-22 "device_wide-$arch.bc"
    if [[ $1 == family ]]; then
      assert_has "device_wide-$arch.ll" 'asm .*_load_dwordx4'
    else
      refute_has "device_wide-$arch.ll" 'asm .*_load_'
    fi
  done
}
