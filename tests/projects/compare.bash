# Builds one project several times in the same folder, and compares the results byte for byte.

# by WAY COMMAND...
by() {
  case $1 in
  bare) bare "${@:2}" ;;
  run) shimmed "${@:2}" ;;
  audit) HIPSHIM_MODE=audit shimmed "${@:2}" ;;
  off) HIPSHIM_MODE=off shimmed "${@:2}" ;;
  path) with_path "${@:2}" ;;
  attach) bare "${@:2}" ;;
  fast-cold | fast-warm) HIPSHIM_FAST=on shimmed "${@:2}" ;;
  esac
}

# checksums PATTERN: of the files below ./tree whose path matches. What cmake-launcher adds is taken out first.
checksums() {
  local file
  find tree -type f -regextype egrep -regex "$1" | LC_ALL=C sort | while read -r file; do
    if [[ $file == *.ninja ]]; then
      sed -E "s,$TEST_PREFIX/bin/hipshim exec ,,g; s, $TEST_PREFIX/share/hipshim/cmake/[a-z_]*.cmake,,g
        /^ *LAUNCHER = *\$/d; s,\\\$\\{LAUNCHER\\},," "$file" | sha256sum | sed "s,-\$,$file,"
    else
      sha256sum "$file"
    fi
  done
}

# compare_ways SOURCES BUILD_FUNCTION PRODUCTS BUILD_FILES WAY...
# BUILD_FUNCTION gets the way and runs in a fresh copy of SOURCES. PRODUCTS and BUILD_FILES match paths.
# With PATH alone the build files name the overlay by design, so only the products are compared.
compare_ways() {
  local way
  export SOURCE_DATE_EPOCH=1700000000 PYTHONHASHSEED=0
  for way in bare "${@:5}"; do
    if [[ $way == attach ]]; then
      local others=("${TOOLCHAIN_MOUNTS[@]}") # some are below /opt, so they have to come second
      TOOLCHAIN_MOUNTS=()
      use_private_copy
      TOOLCHAIN_MOUNTS+=("${others[@]}")
      hipshim_in_toolchain attach --root /opt/rocm
    fi
    rm -rf tree
    cp -a "$1" tree
    (cd tree && "$2" "$way") >"$way.log" 2>&1 || fail "the build by $way failed: $(tail -n 30 "$way.log")"
    checksums "$3" >"$way.products"
    checksums "$4" >"$way.build-files"
    assert [ -s "$way.products" ]
    assert [ -s "$way.build-files" ]
    diff bare.products "$way.products" || fail "by $way the products differ; these rules fired: $(fired_rules)"
    [[ $way == path ]] || diff bare.build-files "$way.build-files" || fail "by $way the build files differ"
  done
  echo "# the same by each way: $(wc -l <bare.products) products, $(wc -l <bare.build-files) build files" >&3
}
