load ../helper

setup() {
  start_in_sandbox
  use_hiprtc 5.2
  STUB=$TEST_PREFIX/lib/hipshim/libhipshim-rtc.so
  ENGINE=$TEST_PREFIX/lib/hipshim/libhipshim-rtc-engine.so
}

exports_of() { nm --dynamic --defined-only --just-symbols "$1" | xargs; }

needs_of() { readelf --dynamic "$1" | sed -n '/ld-linux/d; s/.*(NEEDED).*\[\(.*\)]/\1/p' | xargs; }

@test "rtc: both libraries need only libc, and export only what they must" {
  assert_equal "$(needs_of "$STUB")" libc.so.6
  assert_equal "$(needs_of "$ENGINE")" libc.so.6
  assert_equal "$(exports_of "$ENGINE")" hipshim_rtc_engine
  assert_equal "$(exports_of "$STUB")" "$(echo dlsym hiprtc{AddNameExpression,{Compile,Create,Destroy}Program} \
    hiprtcGet{Bitcode{,Size},Code{,Size},LoweredName,ProgramLog{,Size}})"
}

@test "rtc: a process without hipRTC opens only the stub, and sees no hipRTC" {
  write probe.py 'import ctypes' 'print(ctypes.CDLL("libm.so.6").ilogb(ctypes.c_double(8)))' \
    'for library in None, "libm.so.6":' '    try: ctypes.CDLL(library).hiprtcCreateProgram' \
    '    except AttributeError as error: print(str(error).split(": ", 1)[1])'
  trace() { strace -f -qq -e trace=%file,%network,%process,rt_sigaction -o "$1" "${@:2}" python3 probe.py 2>&1; }
  assert_equal "$(HIPSHIM_MODE=wrong trace with -E "LD_PRELOAD=$STUB")" "$(trace without)"
  paths_in() { grep -oP '^\d+ +\w+\([^"]*"\K[^"]+' "$1" | sort -u; }
  assert_equal "$(comm -3 <(paths_in with) <(paths_in without))" "$STUB"
}

@test "rtc: looking hipRTC up loads no engine, and fails just where it would have" {
  write lookup.c '#include <dlfcn.h>' '#include <stdio.h>' 'int main(void) {' \
    'void *library = dlopen("libamdhip64.so.5", RTLD_NOW);' \
    'if (!dlsym(library, "hiprtcCreateProgram") || dlerror()) return 1;' \
    'if (dlsym(library, "hiprtcGetBitcode") || !dlerror()) return 2;' \
    'if (dlsym(NULL, "hiprtcCreateProgram") || !dlerror()) return 4;' \
    "return dlopen(\"$ENGINE\", RTLD_NOW | RTLD_NOLOAD) ? 3 : 0; }"
  cc lookup.c -o lookup
  with_rtc ./lookup
}

@test "rtc: other preloads keep their RTLD_NEXT, before the stub and after it" {
  shared_library tracer.c -DEXTRA_UID=20 && mv libtracer.so first.so
  shared_library tracer.c -DEXTRA_UID=3
  for order in "./first.so $STUB ./libtracer.so" "$STUB ./first.so ./libtracer.so"; do
    assert_equal "$(LD_PRELOAD=$order id -u)" $((EUID + 23))
  done
  cc -D_GNU_SOURCE -D__HIP_PLATFORM_AMD__ client.c -o client -lamdhip64
  for order in "./libtracer.so $STUB" "$STUB ./libtracer.so"; do
    run -0 env "LD_PRELOAD=$order" ./client once
    assert_output 'traced a compile with code'
  done
  LD_PRELOAD=$PWD/libtracer.so run -0 with_rtc ./client once
  assert_output 'traced a compile with code'
}

@test "rtc: the stub's dlsym is a jump even in an unoptimized build" {
  make -s -C "$TOP" BUILD="$PWD/O0" GENERATED= CFLAGS=-O0 \
    "$PWD/O0/lib/hipshim/libhipshim-rtc.so"
  shared_library tracer.c -DEXTRA_UID=3
  assert_equal "$(LD_PRELOAD="O0/lib/hipshim/libhipshim-rtc.so ./libtracer.so" id -u)" $((EUID + 3))
}

@test "rtc: another preload's dlsym hook stays in the chain" {
  [[ ! ${SANITIZED:-} ]] || skip 'a hipshim with AddressSanitizer cannot start behind this preload'
  shared_library dlsym_hook.c
  LD_PRELOAD=$PWD/libdlsym_hook.so run -0 with_rtc python3 -c 'import ctypes; print(ctypes.CDLL(None).hooked_answer())'
  assert_output 42
}

@test "rtc: a program with AddressSanitizer starts" {
  [[ ! ${SANITIZED:-} ]] || skip 'a hipshim with AddressSanitizer cannot start behind this preload'
  echo 'int main(void) { return 0; }' | cc -fsanitize=address -x c - -o checked
  export ASAN_OPTIONS=detect_leaks=0
  LD_PRELOAD=$(cc -print-file-name=libasan.so) hipshim run --rtc -- ./checked
  ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 with_rtc ./checked
}

# client TASK
client() {
  bare cc -O2 -D_GNU_SOURCE -D__HIP_PLATFORM_AMD__ client.c -o client -lamdhip64
  with_rtc ./client "$1"
}

@test "rtc: threads create, compile and destroy at once" {
  client threads
  assert_equal "$(jq -s length "$HIPSHIM_LOG")" 6
}

@test "rtc: a child that was forked during a compile can compile" {
  client forks
}

@test "rtc: threads and forks on 6.4.3" {
  use_hiprtc 6.4
  client threads
  with_rtc ./client forks
}

@test "rtc: 10,000 rounds of create and destroy leak nothing" {
  # What waits in malloc's per-thread cache would count as used.
  GLIBC_TUNABLES=glibc.malloc.tcache_count=0 run -0 client rounds
  assert_output --regexp '^the heap grew by (0|-[0-9]+) bytes$'
}

@test "rtc: bad arguments give errors, not crashes" {
  client bad-arguments
}

@test "rtc: a lowered name stays valid after the next compile" {
  MALLOC_PERTURB_=85 run -0 client two-compiles
  assert_output '_Z4fillIiEvPT_ _Z4fillIfEvPT_'
}
