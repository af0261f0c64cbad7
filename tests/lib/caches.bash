# Checks of ccache and sccache, which run on Debian's releases and again on current ones.
# They compile k.hip and k.cpp, whose device variable is called NAME.

start_with_caches() {
  start_in_sandbox
  write k.hip '__attribute__((device)) int NAME = 1;'
  cp k.hip k.cpp
  export HIPSHIM_ARCH=gfx90a CCACHE_DIR=$BATS_TEST_TMPDIR/ccache
  QUICK=(-nogpuinc -nogpulib -c)
}

ccache_counter() { ccache --print-stats | sed -n "s/^$1\t//p"; }

# outcome_of COMMAND...: `hit`, `miss` or `uncached`, for a command that makes k.o through ccache.
outcome_of() {
  rm -f k.o
  ccache --zero-stats >/dev/null
  "$@" >&2 || return
  case $(($(ccache_counter direct_cache_hit) + $(ccache_counter preprocessed_cache_hit)))$(ccache_counter cache_miss) in
  10) echo hit ;;
  01) echo miss ;;
  00) echo uncached ;;
  *) ccache --show-stats --verbose ;;
  esac
}

assert_outcome() { assert_equal "$(outcome_of "${@:2}")" "$1"; }

# The server must see the files that the compiles see, so this is for the debian12 toolchain.
start_sccache() {
  SCCACHE_SERVER_PORT=$(free_port)
  export SCCACHE_SERVER_PORT
  sccache --start-server 3>&-
}

stop_sccache() { [[ ! ${SCCACHE_SERVER_PORT:-} ]] || sccache --stop-server >/dev/null; }

sccache_hits() { sccache --show-stats --stats-format=json | jq '[.stats.cache_hits.counts[]] | add // 0'; }

# A flag that changes the object and not the preprocessed source, so only the fingerprint can tell.
write_sections_rule() { write sections.ini '[rule site-sections]' 'reason = A test.' 'add = -fdata-sections'; }

check_ccache_before_path() {
  write_sections_rule
  echo 'int host_variable = 1;' >>k.cpp
  local compile=(ccache hipcc "${QUICK[@]}" k.cpp)
  for CCACHE_SLOPPINESS in '' time_macros,include_file_mtime,include_file_ctime; do
    export CCACHE_SLOPPINESS
    ccache --clear >/dev/null
    assert_outcome miss with_path env HIPSHIM_MODE=off "${compile[@]}"
    assert_outcome miss with_path "${compile[@]}"
    assert_outcome hit with_path "${compile[@]}"
    assert_archs k.o gfx90a
    assert_outcome miss with_path env HIPSHIM_ARCH=gfx1030 "${compile[@]}"
    assert_archs k.o gfx1030
    assert_outcome miss with_path env HIPSHIM_CONFIG=sections.ini "${compile[@]}"
    assert_has k.o .data.host_variable
  done
}

check_ccache_in_depend_mode() {
  for arch in gfx90a gfx1030; do
    assert_outcome uncached with_path env CCACHE_DEPEND=1 HIPSHIM_ARCH=$arch ccache hipcc -MD "${QUICK[@]}" k.cpp
    assert_archs k.o $arch
  done
  mv k.d through-ccache.d
  bare hipcc --offload-arch=gfx1030 -MD "${QUICK[@]}" k.cpp
  diff k.d through-ccache.d
  echo 'no C++' >>k.cpp
  run -1 with_path env CCACHE_DEPEND=1 ccache hipcc -MD "${QUICK[@]}" k.cpp -o k.o
}

check_sccache_before_path() {
  start_sccache
  write_sections_rule
  echo 'int host_variable = 1;' >>k.cpp
  for arch in gfx90a gfx1030 gfx90a; do
    with_path env HIPSHIM_ARCH=$arch sccache hipcc "${QUICK[@]}" k.cpp -o k.o
    assert_archs k.o $arch
  done
  assert_fired sccache-language
  assert_equal "$(sccache_hits)" 1
  with_path env HIPSHIM_CONFIG="$PWD/sections.ini" sccache hipcc "${QUICK[@]}" k.cpp -o k.o
  assert_has k.o .data.host_variable
  # The build's own language stays, and so does the output of its own -E.
  with_path sccache hipcc -x c++ "${QUICK[@]}" k.cpp -o k.o
  assert_archs k.o
  assert_equal "$(with_path sccache hipcc -x c++ -E k.cpp)" "$(bare hipcc -x c++ -E k.cpp)"
}

check_sccache_under_run() {
  start_sccache
  for arch in gfx90a gfx1030; do
    shimmed env HIPSHIM_ARCH=$arch sccache hipcc "${QUICK[@]}" k.cpp -o k.o
    assert_archs k.o $arch
  done
  assert_fired launcher-language
}

# install_script_clang NUMBER FILE: a clang whose objects name its release, though it preprocesses like any other.
install_script_clang() {
  # shellcheck disable=SC2016 # the script expands it
  write new '#!/bin/sh' 'case " $* " in *" -E "*) exec /usr/bin/clang++-15 "$@" ;; esac' \
    "exec /usr/bin/clang++-15 -Dcompiler=release_$1"' "$@"'
  chmod +x new
  touch -d "20$1-01-01" new
  mv new "$2"
}

# apt writes the new clang to the diverted name. Other installers overwrite the shim.
check_upgrade_of_attached_clang() {
  start_sccache
  write k.cpp 'int compiler;'
  local clang=$PWD/rocm/lib/llvm/bin/clang++ release=10 way
  mkdir -p "${clang%/*}"
  write rocm/bin/hipcc '#!/bin/sh' "exec $clang \"\$@\""
  chmod +x rocm/bin/hipcc
  install_script_clang $release "$clang"
  hipshim attach --root rocm
  for file in "$clang.unshimmed" "$clang.unshimmed" "$clang"; do
    install_script_clang $((++release)) "$file"
    for way in ccache sccache 'env HIPSHIM_LAUNCHER=ccache' 'env HIPSHIM_LAUNCHER=sccache' 'hipshim run -- ccache'; do
      $way "$clang" -c k.cpp -o k.o
      assert_has k.o release_$release
    done
  done
}
