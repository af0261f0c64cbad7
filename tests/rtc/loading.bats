load ../helper

TWICE=(names.hip 'name=fill<int>' 'name=fill<int>' --offload-arch=gfx908 compile)

# build_client OUTPUT FLAG...: by the toolchain's own compiler.
build_client() { bare cc -O2 -D_GNU_SOURCE -D__HIP_PLATFORM_AMD__ client.c -o "$@"; }

cured_by_preload() {
  run -1 bare "$@"
  run -0 with_rtc "$@"
  assert_fired rtc-names
}

@test "rtc: a program linked to libamdhip64" {
  use_hiprtc 5.2
  build_client client -lamdhip64
  cured_by_preload ./client once
}

@test "rtc: a program linked to libhiprtc, and one to the libamdhip64 of that release" {
  use_hiprtc 6.4
  for library in hiprtc amdhip64; do
    build_client client "-l$library"
    cured_by_preload ./client once
  done
}

@test "rtc: an RTLD_LOCAL extension, with either library" {
  for pair in 5.2:amdhip64 6.4:hiprtc; do
    use_hiprtc "${pair%:*}"
    build_client extension.so -shared -fPIC "-l${pair#*:}"
    cured_by_preload python3 -c 'import ctypes; ctypes.CDLL("./extension.so").once_and_by_default_scope()'
  done
}

@test "rtc: dlopen by name and by path, of either library" {
  use_hiprtc 6.4
  for HIPRTC in {,/usr/lib/x86_64-linux-gnu/}lib{hiprtc,amdhip64}.so.6; do
    run -0 drive "${TWICE[@]}"
    assert_line 'fill<int> is _Z4fillIiEvPT_'
  done
}

@test "rtc: a lookup in the whole process, after RTLD_GLOBAL" {
  use_hiprtc 5.2
  cured_by_preload python3 -c 'if True:
    import ctypes, sys, drive
    ctypes.CDLL("libamdhip64.so.5", ctypes.RTLD_GLOBAL)
    driver = drive.Driver(None)
    assert not hasattr(driver.hiprtc, "hiprtcGetBitcode")
    for step in sys.argv[1:]: driver.take(step)
    sys.exit(driver.failed)' "${TWICE[@]}"
}

@test "rtc: two libraries in one process each get their own programs" {
  use_hiprtc 6.4
  with_rtc python3 -c 'if True:
    import sys, drive
    drivers = [drive.Driver(name) for name in ("libhiprtc.so.6", "libamdhip64.so.6")]
    for step in sys.argv[1:]:
        for driver in drivers: driver.take(step)' "${TWICE[@]}"
  assert_equal "$(jq -r '.real | sub(".*/"; "")' "$HIPSHIM_LOG" | xargs)" 'libhiprtc.so.6 libamdhip64.so.6'
}

@test "rtc: hipshim env --rtc turns it on, and nothing else does" {
  use_hiprtc 5.2
  run -1 shimmed python3 drive.py "$HIPRTC" "${TWICE[@]}"
  eval "$(hipshim env --rtc)"
  run -0 drive_bare "${TWICE[@]}"
}

# works_from PREFIX: a copy of the install, which needs its own headers too.
works_from() {
  cp -R "$TEST_PREFIX" "$1"
  run -0 "$1/bin/hipshim" run --rtc -- python3 drive.py "$HIPRTC" -default-device "${TWICE[@]}"
  refute_output --partial ld.so
  assert_regex "$(options_given)" "-include$PWD/${1//\$/.}/share/"
}

@test "rtc: a prefix with a blank or a dollar" {
  use_hiprtc 5.2
  works_from 'a b'
  # shellcheck disable=SC2016 # for the loader
  works_from 'a$LIB'
  XDG_CACHE_HOME="$PWD/my cache" works_from 'c d'
}

@test "rtc: a relative LD_PRELOAD outlasts a change of folder" {
  use_hiprtc 5.2
  cp -R "$TEST_PREFIX" prefix
  build_client extension.so -shared -fPIC -lamdhip64
  LD_PRELOAD=prefix/lib/hipshim/libhipshim-rtc.so python3 -c 'if True:
    import ctypes, os
    extension = ctypes.CDLL("./extension.so")
    os.chdir("/")
    extension.once()'
  assert_fired rtc-names
}

@test "rtc: without its engine the stub warns once, and hipRTC runs as it is" {
  use_hiprtc 5.2
  cp "$TEST_PREFIX/lib/hipshim/libhipshim-rtc.so" .
  LD_PRELOAD=$PWD/libhipshim-rtc.so run -0 drive_bare names.hip 'name=fill<int>' --offload-arch=gfx908 compile
  assert_line --index 0 --regexp '^hipshim: warning: hipRTC runs unchanged: .*libhipshim-rtc-engine.so'
  assert_line --index 1 compiled
}

@test "rtc: an extension whose call is a jump, which hides who made it" {
  use_hiprtc 5.2
  write jump.c 'int hiprtcCreateProgram();' \
    'int create(void **program) { return hiprtcCreateProgram(program, ";", "a", 0, 0L, 0L); }'
  shared_library jump.c -lamdhip64
  run -0 with_rtc python3 -c 'from ctypes import *; print(CDLL("./libjump.so").create(byref(c_void_p())))'
  assert_output 0
}
