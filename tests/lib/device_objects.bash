# AMDGPU objects as TVM makes them: ockl is linked in, and the ABI library is not.

DEVICE_LIBS=/usr/lib/x86_64-linux-gnu/amdgcn/bitcode

# device_bitcode LLVM ARCH OUT [SOURCE]
device_bitcode() {
  "llvm-link-$1" --suppress-warnings "${4:-$TOP/tests/fixtures/block_size.ll}" --only-needed "$DEVICE_LIBS/ockl.bc" |
    "opt-$1" -O2 -mcpu="$2" -o "$3"
}

# device_object LLVM ARCH OUT [LLC_OPTION...]
device_object() {
  device_bitcode "$1" "$2" - | "llc-$1" -mcpu="$2" -relocation-model=pic -filetype=obj "${@:4}" -o "$3"
}

code_object_version() { echo $(($(od -An -tu1 -j8 -N1 "$1") + 2)); }
