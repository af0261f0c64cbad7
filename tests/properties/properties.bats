load ../helper

holds() {
  cp "$TOP/tests/properties/properties.py" .
  bare python3 properties.py "$1"
}

holds_on_each_toolchain() {
  write k.hip '#include <hip/hip_runtime.h>' '#include <rocprim/rocprim.hpp>'
  cp k.hip k.cpp
  for toolchain in debian12 opt22; do
    use_toolchain $toolchain
    [[ $toolchain == debian12 ]] || PATH=/opt/rocm/llvm/bin:$PATH
    holds "$1"
  done
}

@test "with no rule firing, any argv arrives unchanged" {
  for tool in hipcc clang++ c++ ld.lld; do watch_tool $tool; done
  holds unchanged_argv_arrives_whole
}

@test "rewriting twice equals rewriting once" {
  holds_on_each_toolchain rewriting_twice_is_rewriting_once
}

@test "replaying a record's changes on argv_in gives argv_out" {
  holds_on_each_toolchain changes_replay
}

@test "the response file tokenizer agrees with real clang's" {
  holds tokenizer_agrees_with_clang
}

@test "a record is valid JSON for any bytes, and gives them back" {
  holds records_hold_any_bytes
}
