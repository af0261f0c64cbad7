load ../helper

setup_file() {
  [[ ! ${SANITIZED:-} ]] || skip 'the sanitized binary is not static'
  top_make wheel DIST="$BATS_FILE_TMPDIR"
  WHEEL=$(echo "$BATS_FILE_TMPDIR"/hipshim-*.whl)
  export WHEEL
}

# pip_in_venv ARG...: the system's pip, working on a fresh ./venv.
pip_in_venv() {
  [[ -d venv ]] || python3 -m venv --without-pip venv
  python3 -m pip --python venv/bin/python --quiet "$@"
}

@test "wheel: installs the program itself, which cures the founding errors, and uninstalls cleanly" {
  assert_equal "${WHEEL##*/}" "$(hipshim --version | tr ' ' -)-py3-none-manylinux_2_28_$(uname -m).whl"
  python3 -m wheel unpack "$WHEEL" # it checks RECORD
  pip_in_venv install --no-index "$WHEEL"
  assert_equal "$(head -c 4 venv/bin/hipshim)" $'\177ELF'
  assert_equal "$(tree_of venv/lib/hipshim)" "$(tree_of "$TEST_PREFIX/lib/hipshim" | grep -Ev '^(rocm|overlays)')"
  assert_cures_founding_errors "$PWD/venv/bin/hipshim" opt22
  pip_in_venv uninstall --yes hipshim
  assert_equal "$(find venv -path '*hipshim*' ! -type d)" ''
}

@test "wheel: its libraries load and cure a real hipRTC on glibc 2.28, and on this system's" {
  [[ -e $TOOLCHAINS/glibc228.ready ]] || skip_outside_ci 'glibc 2.28 needs tests/toolchains/provision --conda'
  use_hiprtc 6.3
  pip_in_venv install --no-index "$WHEEL"
  old=$(echo "$TOOLCHAINS"/glibc228/*/sysroot)
  cc -O2 -D_GNU_SOURCE -D__HIP_PLATFORM_AMD__ --sysroot="$old" -B"$old/usr/lib64" -L"$old/usr/lib64" \
    -Dmallinfo2=mallinfo -idirafter /usr/include client.c "$HIPRTC" -ldl -lpthread -Wl,--allow-shlib-undefined \
    -Wl,-rpath,"${HIPRTC%/*}" -o client
  on_old_glibc=("$old"/lib64/ld-2.28.so --library-path "$old/lib64")
  for library in "$PWD"/venv/lib/hipshim/*.so; do
    LD_PRELOAD=$library LD_BIND_NOW=1 run -0 "${on_old_glibc[@]}" "$old/usr/bin/getconf" GNU_LIBC_VERSION
    assert_output 'glibc 2.28'
  done
  run -1 "${on_old_glibc[@]}" ./client once
  run -0 venv/bin/hipshim run --rtc -- "${on_old_glibc[@]}" ./client once
  assert_fired rtc-names
  run -0 venv/bin/hipshim run --rtc -- ./client once
}

@test "wheel: pip builds and installs hipshim from a git URL" {
  git -C "$TOP" rev-parse HEAD || skip 'this copy is no git checkout'
  git clone --quiet --bare "$TOP" hipshim.git
  CFLAGS=-O0 BUILD=x86_64-conda-linux-gnu pip_in_venv install --no-index "git+file://$PWD/hipshim.git"
  assert_equal "$(venv/bin/hipshim --version)" "$(hipshim --version)"
  assert_link_cured venv/bin/hipshim run --
  use_hiprtc 5.2
  venv/bin/hipshim run --rtc -- python3 drive.py "$HIPRTC" names.hip 'name=fill<int>'{,} --offload-arch=gfx908 compile
  assert_fired rtc-names
}
