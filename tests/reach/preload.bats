# The preloaded library: whom it reaches, and whom it must not disturb. It runs with and without SANITIZED.
# shellcheck disable=SC2016 # the activated shells expand the variables
load ../helper

setup() {
  start_in_sandbox
  site '[rule marker]' 'reason = A test.' 'tool = cc' 'add = -DMARKED'
  write k.c 'int k;'
  write flags '-fsyntax-only k.c'
  write quiet.c 'int main(void) { return 0; }'
  LIBRARY=$TEST_PREFIX/lib/hipshim/preload/libhipshim-exec.so
}

# assert_reached_once COMMAND...
assert_reached_once() {
  rm -f "$HIPSHIM_LOG"
  "$@"
  assert_equal "$* $(grep -cs '"rule":"marker"' "$HIPSHIM_LOG")" "$* 1"
}

in_evaluated_shell() { bash -c 'eval "$(hipshim env)" && "$@"' bash "$@"; }

# assert_undisturbed PROGRAM: it says nothing and succeeds, however it is started.
assert_undisturbed() {
  for how in 'hipshim run --' shimmed in_evaluated_shell; do
    # shellcheck disable=SC2086 # several words
    run -0 $how "$1"
    assert_output ''
  done
}

@test "preload: every way to start a program reaches the shim, once" {
  fixture start_program.c
  cc start_program.c -o start
  for function in execv execve execvp execvpe execl execlp execle fexecve posix_spawn posix_spawnp system popen; do
    assert_reached_once shimmed ./start $function /usr/bin/gcc @flags
  done
  assert_reached_once in_evaluated_shell gcc @flags
  assert_reached_once hipshim run -- /usr/bin/x86_64-linux-gnu-gcc-12 @flags
  assert_reached_once shimmed env -i PATH="$PATH" HIPSHIM_CONFIG="$HIPSHIM_CONFIG" HIPSHIM_LOG="$HIPSHIM_LOG" gcc @flags
  assert_reached_once shimmed python3 -c 'import subprocess; subprocess.run(["gcc", "@flags"], check=True)'
}

@test "preload: static and musl programs are undisturbed, and their compilers are reached" {
  fixture start_program.c
  cc -static start_program.c -o static
  musl-gcc start_program.c -o musl
  for program in static musl; do
    assert_reached_once shimmed ./$program execv /usr/bin/gcc @flags
    run -0 shimmed ./$program execv /bin/true x
    assert_output ''
  done
}

@test "preload: a script is reached from a shell that has not loaded the library" {
  for interpreter in /bin/sh '/bin/sh -e' '/usr/bin/env sh'; do
    write bin/cc "#!$interpreter" 'echo "$@"'
    chmod +x bin/cc
    assert_equal "$(in_evaluated_shell bin/cc -c k.c)" '-c k.c -DMARKED'
  done
}

@test "preload: programs with a sanitizer start, also with options of their own" {
  write own.c 'const char *__asan_default_options(void) { return "detect_leaks=0"; }'
  export ASAN_OPTIONS=detect_leaks=0
  for build in -fsanitize=address '-fsanitize=address own.c' '-fsanitize=address -static-libasan' -fsanitize=undefined; do
    # shellcheck disable=SC2086 # several words
    gcc quiet.c $build -o program
    assert_undisturbed ./program
  done
  assert_has "$HIPSHIM_LOG" '"new":"verify_asan_link_order=0:detect_leaks=0"'
}

@test "preload: a 32-bit program starts without a complaint" {
  [[ $(uname -m) == x86_64 ]] || skip 'only x86-64 runs programs of another class'
  write start.c 'void _exit(int);' 'void _start(void) { _exit(0); }'
  gcc -m32 -nostdlib start.c /usr/lib32/libc.so.6 -o program
  assert_undisturbed ./program
}

@test "preload: another preload still sees the calls, before or after this one" {
  write other.c '#define _GNU_SOURCE' '#include <dlfcn.h>' '#include <unistd.h>' \
    'int execvp(const char *file, char *const *argv) { write(1, "seen\n", 5);' \
    '  return ((__typeof__(execvp) *)dlsym(RTLD_NEXT, "execvp"))(file, argv); }'
  cc -w -shared -fPIC other.c -o other.so
  assert_equal "$(shimmed sh -c 'LD_PRELOAD=$LD_PRELOAD:$PWD/other.so env true')" seen
  assert_reached_once shimmed sh -c 'LD_PRELOAD=$PWD/other.so:$LD_PRELOAD env gcc @flags >said'
  assert_has said seen
}

@test "preload: a missing tool fails as it would bare, and argv[0] still chooses a tool's mode" {
  assert_equal "$(shimmed sh -c '/no/such/clang 2>&1; echo $?')" "$(sh -c '/no/such/clang 2>&1; echo $?')"
  for name in ld.lld ld.lld-link; do
    command=(bash -c "exec -a $name /usr/lib/llvm-19/bin/lld --version 2>&1")
    assert_equal "$(shimmed "${command[@]}")" "$("${command[@]}")"
  done
}

@test "preload: ldd and the loader list a program's libraries without ours, and with the user's own preload" {
  cc quiet.c -o program
  cc -shared -fPIC k.c -o other.so
  loader=$(readelf -l program | sed -n 's/.*interpreter: \(.*\)]/\1/p')
  for listing in ldd "$loader --list" 'env LD_TRACE_LOADED_OBJECTS=1'; do
    command=(sh -c "LD_PRELOAD=\$LD_PRELOAD:$PWD/other.so $listing ./program | cut -d '(' -f 1")
    assert_equal "$(hipshim run --rtc -- "${command[@]}")" "$("${command[@]}")"
  done
  assert_equal "$(in_evaluated_shell ldd program | wc -l)" "$(ldd program | wc -l)"
  assert_equal "$(hipshim run --overlay --rtc -- ldd program | wc -l)" "$(ldd program | wc -l)"
}

@test "preload: it works from a prefix with a blank, also if the home has one" {
  copy_install 'my prefix'
  assert_reached_once shimmed gcc @flags
  mkdir 'my home'
  HOME="$PWD/my home" assert_reached_once shimmed gcc @flags
}

@test "preload: it loads and redirects on glibc 2.28" {
  [[ -e $TOOLCHAINS/glibc228.ready ]] || skip_outside_ci 'glibc 2.28 needs tests/toolchains/provision --conda'
  old=$(echo "$TOOLCHAINS"/glibc228/*/sysroot)
  fixture start_program.c
  local build=(cc --sysroot="$old" -B"$old/usr/lib64" -L"$old/lib64" start_program.c
    "-Wl,--dynamic-linker=$old/lib64/ld-linux-x86-64.so.2,--disable-new-dtags,-rpath,$old/lib64")
  "${build[@]}" -o start
  "${build[@]}" -Wl,--no-as-needed "$old/lib64/libdl.so.2" -o start_with_libdl
  run -0 env LD_TRACE_LOADED_OBJECTS=1 LD_PRELOAD="$LIBRARY" ./start
  assert_line --partial "$old/lib64/libc.so.6"
  refute_output --partial libdl
  write bin/cc '#!/bin/sh' 'echo "$@"'
  chmod +x bin/cc
  cp bin/cc bin/other
  write bin/no-program 'echo run as a script'
  chmod +x bin/no-program
  for program in start start_with_libdl; do
    for function in exec{v,ve,vp,vpe} posix_spawn{,p}; do
      assert_equal "$(PATH=$PWD/bin:$PATH shimmed "./$program" "$function" "$PWD/bin/other" k.c 2>&1)" k.c
      assert_equal "$(PATH=$PWD/bin:$PATH shimmed "./$program" "$function" "$PWD/bin/cc" k.c 2>&1)" 'k.c -DMARKED'
    done
    for function in posix_spawn{,p}; do
      PATH=$PWD/bin:$PATH run -1 shimmed "./$program" "$function" "$PWD/bin/no-program" k.c
    done
  done
}
