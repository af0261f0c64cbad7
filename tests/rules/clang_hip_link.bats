load ../helper

setup() {
  start_in_sandbox
  use_toolchain opt19
}

@test "clang-hip-link: a plain link of device code is then cured like any HIP link" {
  rdc_objects --offload-arch=gfx90a
  ROCM_PATH=/gone cures_by launched clang-hip-link __hip_ clang++-19 caller.o callee.o host.o -o app
  assert_fired dangling-path
  assert_kernel_linked app gfx90a
}

@test "clang-hip-link: an ordinary build is unchanged, and starts no process even the first time" {
  fixture main.cpp
  for step in '-c main.cpp' 'main.o -lm -Wl,-z,now'; do
    # shellcheck disable=SC2086 # several words
    bare strace -f -e trace=execve -o calls hipshim explain -- clang++-19 $step
    assert_equal "$(grep -c 'execve(' calls)" 1
    # shellcheck disable=SC2086
    launched clang++-19 $step
  done
  assert_nothing_logged
}
