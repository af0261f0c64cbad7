load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
  mkdir lib later
  echo 'int old;' | clang-19 -m32 -shared -nostdlib -fuse-ld=lld -x c - -o lib/libm.so
  write lib/libc.so 'OUTPUT_FORMAT(elf32-i386)' "GROUP ( $PWD/lib/libm.so )"
  for dir in lib later; do
    echo "const char *from = \"$dir\";" | cc -x c -c - -o own.o
    ar rc $dir/libown.a own.o
  done
  echo 'extern char *from; int puts(const char *); int main(void) { puts(from); }' | cc -x c -c - -o main.o
}

@test "lib32-search-path: the folder's 64-bit libraries keep their place in the order" {
  cures lib32-search-path 'is incompatible with' hipcc --offload-arch=gfx90a -fuse-ld=lld main.o -L lib -Llater -lown -o app
  assert_equal "$(bare ./app)" lib
}

@test "lib32-search-path: not for GNU ld, which skips them by itself" {
  builds_untouched hipcc --offload-arch=gfx90a -fuse-ld=bfd main.o -Llib -lown -o app
}

@test "lib32-search-path: a 32-bit archive hides the right one from GCC's link with lld" {
  mkdir old
  echo 'const char *from = "old";' | clang-19 -m32 -x c -c - -o own.o
  ar rc old/libown.a own.o
  cures lib32-search-path 'is incompatible with' g++ -B/opt/rocm/llvm/bin -fuse-ld=lld main.o -Lold -Llater -lown -o app
  assert_equal "$(bare ./app)" later
}
