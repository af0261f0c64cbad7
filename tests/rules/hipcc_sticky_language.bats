load ../helper

@test "hipcc-sticky-language: objects and archives after a source" {
  fixture tiny.hip main.cpp
  write later.cpp '__attribute__((device)) int later;'
  c++ -c main.cpp
  ar rc libmain.a main.o
  for toolchain in debian12 forky; do
    use_toolchain $toolchain
    for input in main.o libmain.a; do
      cures hipcc-sticky-language error hipcc --offload-arch=gfx90a tiny.hip $input later.cpp -o app
      assert_archs app gfx90a
      bare ./app
    done
  done
}
