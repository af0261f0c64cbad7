load ../helper

# For other seeds or more rounds, run no_harm.py in a bed.
objects_are_the_same() {
  use_bed "$1"
  cp "$TOP/tests/properties/no_harm.py" "$TOP/docs/safety.md" .
  bare python3 no_harm.py safety.md "$2"
}

@test "what builds bare gives the same object through the shim: hipcc 5 and clang 15" {
  objects_are_the_same debian12 clang++-15
}

@test "what builds bare gives the same object through the shim: hipcc 7 and clang 22" {
  objects_are_the_same opt22 clang++-22
}
