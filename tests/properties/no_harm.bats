load ../helper

# For other seeds or more rounds, run no_harm.py in a toolchain.
no_harm() {
  use_toolchain_without_cuda "$2"
  cp "$TOP/tests/properties/no_harm.py" "$TOP/docs/safety.md" .
  bare python3 no_harm.py "$1" safety.md "$3"
}

@test "what builds bare gives the same object through the shim: hipcc 5 and clang 15" {
  no_harm objects debian12 clang++-15
}

@test "what builds bare gives the same object through the shim: hipcc 7 and clang 22" {
  no_harm objects opt22 clang++-22
}

@test "the files of a cured program agree on their shared header" {
  no_harm programs opt19 clang++-19
}

@test "a hand-written probe gets the bare answer" {
  no_harm probes debian12 clang++-15
}
