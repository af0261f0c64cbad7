# Overlays, and ROCm installs in other layouts than the toolchains'.

hipshim_in_toolchain() { bare "$TEST_PREFIX/bin/hipshim" "$@"; }

overlay_top() { dirname "$(hipshim_in_toolchain path)"; }

# with_path COMMAND...: with nothing but the folder of `hipshim path` put first on PATH.
with_path() {
  # shellcheck disable=SC2016 # PATH is the toolchain's
  bare sh -c 'PATH=$("$0" path):$PATH && exec "$@"' "$TEST_PREFIX/bin/hipshim" "$@"
}

# copy_rocm DIR: a working install like the opt19 toolchain's, whose folders and hipcc a test may change.
copy_rocm() {
  local rocm=$TOOLCHAINS/opt19/rocm
  [[ -d $rocm ]] || skip_outside_ci "the opt19 toolchain is not set up"
  mkdir -p "$1/lib"
  cp -R "$rocm"/{.info,bin,llvm,share} "$1"
  cp -R "$rocm/lib/llvm" "$1/lib"
  ln -s "$rocm"/{amdgcn,include} "$1"
  ln -s "$rocm"/lib/libamdhip64.so* "$1/lib"
}

# use_rocm DIR: makes a copy_rocm the one in use, as AMD's images do.
use_rocm() {
  copy_rocm "$1"
  ROCM_PATH=$(realpath "$1")
  export ROCM_PATH HIP_CLANG_PATH=$ROCM_PATH/lib/llvm/bin
  PATH=$ROCM_PATH/bin:$PATH
}

# copy_install DIR: a hipshim that a test may change. The functions that run hipshim then use it.
copy_install() {
  cp -a "$TEST_PREFIX" "$1"
  TEST_PREFIX=$(realpath "$1")
}

# assert_same_file A B
assert_same_file() { [[ $1 -ef $2 ]] || fail "$1 is not $2"; }

# run_path_of FILE
run_path_of() { readelf --dynamic "$1" | sed -nE 's/.*R(UN)?PATH.*\[(.*)\]/\2/p'; }
