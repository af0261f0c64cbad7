# For the rules that give a compile other headers.

# assert_dependencies_exist FILE: every prerequisite in this dependency file is a file in the bed.
assert_dependencies_exist() {
  local files
  mapfile -t files < <(tr -s ' \\\n' '\n' <"$1" | grep -v ':$')
  ((${#files[@]})) || fail "$1 names nothing"
  bare ls -L "${files[@]}" >/dev/null
}

# with_clang VERSION ARG...: that clang++ of the bed, called directly and through the shim.
with_clang() { bare "$TEST_PREFIX/bin/hipshim" exec "clang++-$1" "${@:2}"; }
