# Looking into what was built, by other means than hipshim's own.

# assert_archs FILE ID...: its offload bundles hold code for exactly these.
assert_archs() {
  assert_equal "$(LC_ALL=C grep -aoP 'amdgcn-amd-amdhsa--\Kgfx[-0-9a-z]*?(:[a-z]+[-+])*(?=[^-0-9a-z:]|hip|host|$)' "$1" |
    sort -u | xargs)" "$(printf '%s\n' "${@:2}" | sort | xargs)"
}

# assert_constant CODE_OBJECT SYMBOL VALUE: VALUE is a number, or `undefined`.
assert_constant() {
  local address size section base offset value=undefined
  read -r address size section < <(llvm-readelf-22 --symbols "$1" |
    awk -v name="$2" '$NF == name && $(NF - 1) != "UND" { print $2, $3, $(NF - 1) }') || true
  if [[ $section ]]; then
    read -r base offset < <(llvm-readelf-22 --sections "$1" |
      sed -nE "s/^ *\[ *$section\] +\S+ +\S+ +(\S+) +(\S+).*/\1 \2/p")
    value=$(od -An -tu"$size" -N"$size" -j$((0x$address - 0x$base + 0x$offset)) "$1" | xargs)
  fi
  assert_equal "$2 = $value" "$2 = $3"
}

# assert_has FILE REGEX, refute_has FILE REGEX
assert_has() { grep -aqE -- "$2" "$1" || fail "$1 lacks /$2/"; }
refute_has() {
  [[ -s $1 ]] || fail "$1 is missing or empty"
  ! grep -aE -m 3 -- "$2" "$1" || fail "$1 has /$2/"
}
