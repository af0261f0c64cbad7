# For the rules that give a compile other headers.

# assert_dependencies_exist FILE: every prerequisite in this dependency file is a file in the toolchain.
assert_dependencies_exist() {
  local files
  mapfile -t files < <(tr -s ' \\\n' '\n' <"$1" | grep -v ':$')
  ((${#files[@]})) || fail "$1 names nothing"
  bare ls -L "${files[@]}" >/dev/null
}

# with_clang VERSION ARG...: that clang++ of the toolchain, called directly and through the shim.
with_clang() { bare "$TEST_PREFIX/bin/hipshim" exec "clang++-$1" "${@:2}"; }

# edit_rocprim SED_SCRIPT FILE...: the opt toolchain sees a rocPRIM with these of its files edited.
edit_rocprim() {
  cp -R "$TOOLCHAINS/$TEST_TOOLCHAIN/rocm/include/rocprim" edited-rocprim
  (cd edited-rocprim && sed -i -E "$@")
  ! diff -rq "$TOOLCHAINS/$TEST_TOOLCHAIN/rocm/include/rocprim" edited-rocprim >/dev/null || fail "the edit changed nothing"
  mount_over /opt/rocm/include/rocprim edited-rocprim
}

# No registry has ROCm 7.0's rocPRIM. This is 6.4's with its list of archs.
use_rocprim_70() {
  use_toolchain opt19
  edit_rocprim 's/defined\(__gfx940__\) \|\| defined\(__gfx941__\) \|\| (defined\(__gfx942__\))/\1 || defined(__gfx950__)/' \
    config.hpp device/detail/lookback_scan_state.hpp
}

# kernel_code ASSEMBLY NAME: the instructions of one kernel.
kernel_code() { sed -n "/^$2:/,/^\.Lfunc_end/p" "$1"; }
