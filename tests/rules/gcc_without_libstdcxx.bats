load ../helper

GCC=/usr/lib/gcc/x86_64-linux-gnu

# As on Ubuntu with a newer GCC's libraries but not its g++.
add_bare_gcc() {
  local complete
  complete=$(bare sh -c "ls -d $GCC/*")
  mkdir -p gcc/99
  bare sh -c "cp -a $complete gcc && cp -a $complete/crt*.o $complete/libgcc* gcc/99"
  mount_over $GCC gcc
  write vector.cpp '#include <vector>' 'int main() { return std::vector<int>(3)[2]; }'
}

@test "gcc-without-libstdcxx: compile and link on clang 15, which has no --gcc-install-dir" {
  add_bare_gcc
  cures gcc-without-libstdcxx "'cmath' file not found" hipcc -Werror --offload-arch=gfx90a -c vector.cpp
  cures_by by_path gcc-without-libstdcxx 'cannot find -lstdc++' hipcc -Werror --offload-arch=gfx90a vector.o -o app
  bare ./app
  settles hipcc --offload-arch=gfx90a vector.cpp
}

@test "gcc-without-libstdcxx: compile and link in one call of hipcc 7" {
  use_toolchain forky
  add_bare_gcc
  cures gcc-without-libstdcxx cmath hipcc -Werror --offload-arch=gfx90a vector.cpp -o app
  bare ./app
  settles hipcc --offload-arch=gfx90a vector.cpp
}

@test "gcc-without-libstdcxx: clang called directly, for a project's host files too" {
  add_bare_gcc
  for version in 15 19 22; do
    cures_by launched gcc-without-libstdcxx "'vector' file not found" "clang++-$version" vector.cpp -o app
    bare ./app
  done
  cures_by launched gcc-without-libstdcxx "'vector' file not found" \
    clang++-19 --gcc-toolchain=/usr -Werror vector.cpp -o app
  bare ./app
}

@test "gcc-without-libstdcxx: not for C, libc++, another target or a GCC that the user names" {
  add_bare_gcc
  write plain.c 'int main(void) { return 0; }'
  leaves_alone any clang-19 plain.c
  leaves_alone any hipcc -c plain.c
  for flag in -stdlib=libc++ --target=aarch64-linux-gnu --gcc-install-dir=$GCC/99; do
    leaves_alone any clang++-19 "$flag" vector.cpp
  done
}

@test "gcc-without-libstdcxx: it notices when the newest GCC comes and goes" {
  add_bare_gcc
  mv gcc/99 .
  leaves_alone any clang++-19 vector.cpp
  mv 99 gcc
  assert_equal "$(rewritten clang++-19 vector.cpp)" "vector.cpp --gcc-install-dir=$GCC/12"
  rm -r gcc/99
  leaves_alone any clang++-19 vector.cpp
}

@test "gcc-without-libstdcxx: a -nogpuinc compile, or a link that has its own libstdc++, waits for the error" {
  add_bare_gcc
  local compile=(clang++-19 -nogpuinc -nogpulib --offload-arch=gfx90a -fsyntax-only)
  write plain.hip 'int one = 1;'
  write hidden.hip '#define HEADER <cstddef>' '#include HEADER'
  leaves_alone any "${compile[@]}" plain.hip
  cures_by launched gcc-without-libstdcxx "'cstddef' file not found" "${compile[@]}" hidden.hip
  write own/libstdc++.so
  leaves_alone any clang++-19 -Lown plain.o
}
