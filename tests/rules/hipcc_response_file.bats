load ../helper

@test "hipcc-response-file: a whole compile in nested files with CRLF" {
  write 'my kernel.cpp' '__attribute__((device)) int answer = ANSWER;'
  printf -- '-c "my kernel.cpp"\r\n@inner\r\n' >outer
  printf -- '--offload-arch=gfx90a\r\n-DANSWER=4\\ +\\ 2\r\n-o k.o\r\n' >inner
  for toolchain in debian12 forky; do
    use_toolchain $toolchain
    rm -f k.o
    run bare hipcc @outer
    run ! grep -qs gfx90a k.o
    shimmed hipcc @outer
    assert_archs k.o gfx90a
  done
  assert_fired hipcc-response-file
}
