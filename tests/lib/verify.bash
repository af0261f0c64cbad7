# Making device code quickly, with no headers or device libraries, and judging it with hipshim verify.

# unit LLVM OUTPUT ARCHS [FLAG...]: compiles a translation unit of its own for the comma-separated ARCHS.
unit() {
  local name=unit_${2//[^a-z0-9]/_} archs
  IFS=, read -ra archs <<<"$3"
  echo "__attribute__((device)) int ${name}_value = 42;" >"$TMPDIR/$name.hip"
  mkdir -p "$(dirname "$2")"
  "clang++-$1" -nogpuinc -nogpulib -fPIC "${archs[@]/#/--offload-arch=}" -c "$TMPDIR/$name.hip" -o "$2" "${@:4}"
}

# code_object OUTPUT ARCH SOURCE [FLAG...]: a bare code object from a line of OpenCL, linked with no checks.
code_object() {
  mkdir -p "$(dirname "$1")"
  clang-19 -target amdgcn-amd-amdhsa -mcpu="$2" -nogpulib -O2 -fvisibility=default -c -x cl - -o "$TMPDIR/code.o" \
    "${@:4}" <<<"$3"
  ld.lld-19 -shared "$TMPDIR/code.o" -o "$1"
}

host_object() { echo 'int host_only;' | cc -fPIC -c -x c - -o "$1"; }

# bundle OUTPUT TARGET=FILE...
bundle() {
  local entry targets=host-x86_64-unknown-linux-gnu inputs=(--input=/dev/null)
  for entry in "${@:2}"; do
    targets+=,hipv4-amdgcn-amd-amdhsa--${entry%=*}
    inputs+=("--input=${entry#*=}")
  done
  clang-offload-bundler-19 --type=o --bundle-align=4096 --targets="$targets" "${inputs[@]}" --output="$1"
}

# verify STATUS ARG...: it ends with STATUS.
verify() { run "-$1" hipshim verify "${@:2}"; }

# assert_json FILTER VALUE: on the output of the last run.
assert_json() {
  # shellcheck disable=SC2154 # run sets it
  assert_equal "$(jq -c "$1" <<<"$output")" "$2"
}

# patch_bytes FILE OFFSET BYTES: BYTES may have printf's escapes.
patch_bytes() { printf '%b' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none; }

# offset_of FILE TEXT: the offset of the last TEXT.
offset_of() { grep -abo -- "$2" "$1" | tail -n 1 | cut -d: -f1; }

# kernels LLVM OUTPUT [FLAG...]: an object with four kernels for gfx90a and gfx1030, compiled in the current toolchain.
kernels() {
  fixture kernel_kinds.hip
  bare "clang++-$1" -nogpuinc -nogpulib -fPIC --offload-arch={gfx90a,gfx1030} "-DUNIT=unit_${2//[^a-z0-9]/_}" \
    -c kernel_kinds.hip -o "$2" "${@:3}"
}

# assert_lost_kernel FILE...: each lacks the one kernel that -DLOSE_KERNEL removes, and only for gfx90a.
assert_lost_kernel() {
  local file
  for file; do
    verify 1 --json --arch gfx90a "$file"
    assert_json '[.files[].faults[] | [.kind, .target, .symbol]]' '[["missing-kernel","gfx90a","_Z9templatedILi32EEvPi"]]'
    verify 0 --arch gfx1030 "$file"
  done
}

# assert_all_kernels COUNT FILE...: each is good, and verify has compared COUNT kernels in it.
assert_all_kernels() {
  verify 0 --json --arch gfx90a,gfx1030 "${@:2}"
  assert_json '[.files[].kernels] | unique' "[$1]"
}
