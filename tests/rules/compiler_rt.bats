load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
}

# narrowing TYPE: an object whose main succeeds if a float keeps its value on the way through TYPE.
narrowing() {
  write narrow.cpp "volatile float wide = 1.5f; int main() { volatile $1 narrow = wide; return narrow != 1.5f; }"
  clang++-19 -c narrow.cpp
}

@test "compiler-rt: a conversion that this libgcc lacks, in an object or an archive" {
  export HIPSHIM_ENABLE=compiler-rt
  narrowing __bf16
  ar rc libnarrow.a narrow.o
  cures compiler-rt __truncsfbf2 g++ narrow.o -o app
  bare ./app
  cures compiler-rt __truncsfbf2 g++ -L. -lnarrow -x c++ -o app
  bare ./app
  settles g++ narrow.o
}

@test "compiler-rt: __truncsfhf2 then comes from compiler-rt" {
  narrowing _Float16
  HIPSHIM_ENABLE=compiler-rt run shimmed g++ narrow.o -o app -Wl,--trace-symbol=__truncsfhf2
  assert_line --regexp 'libclang_rt.builtins.*definition of __truncsfhf2'
  bare ./app
}

@test "compiler-rt: only if it is enabled, and only where a conversion is called" {
  narrowing _Float16
  leaves_alone any g++ narrow.o
  narrowing double
  HIPSHIM_ENABLE=compiler-rt leaves_alone any g++ narrow.o
}
