# Sourced by the benchmarks: a clean environment, a fresh install, and a table of ratios.
set -euo pipefail
top=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=tests/toolchains/location.bash
. "$top/tests/toolchains/location.bash"
build=$(cd "$top" && realpath "${BUILD:-build}")

if [[ ! ${IN_CLEAN_ENVIRONMENT:-} ]]; then
  # Package tools need their mirrors.
  mapfile -t kept < <(env | grep -iE '^(RIVALS|ROUNDS|ROWS|[a-z]*_PROXY|PIP_\w*|SSL_CERT_\w*|\w*_CA_BUNDLE)=')
  exec env -i "${kept[@]}" IN_CLEAN_ENVIRONMENT=1 PATH=/usr/sbin:/usr/bin CALLER_HOME="$HOME" TOOLCHAINS="$TOOLCHAINS" \
    BUILD="$build" "$0" "$@"
fi
HOME=$(mktemp -d)
export HOME
trap 'rm -rf "$HOME"' EXIT
cd "$HOME"
make -s -C "$top" -o all install BUILD="$build" PREFIX="$HOME/prefix"
export SHIMS=$HOME/prefix/lib/hipshim/rocm/bin

# contestant NAME WORD...
contestant() { printf '%s\n' "${@:2}" >"$1.command"; }

# race ROUNDS NAME...: sets a variable of each NAME to its median time in microseconds.
race() {
  local names=("${@:2}") times
  times=$("$build/bench/race" "$1" "${names[@]/%/.command}" | tail -n 1)
  read -r "${names[@]}" <<<"$times"
}

# report WORK MEASURED REFERENCE UNIT [GOAL]: GOAL is a condition on the ratio r.
report() {
  awk -v work="$1" -v a="$2" -v b="$3" -v unit="$4" -v goal="${5:-}" "BEGIN { r = a / b; met = ${5:-1};"'
    printf "%-58s %8d / %8d %-3s %6.2f  %s\n", work, a, b, unit, r, goal ? (met ? "met: " : "MISSED: ") goal : "" }'
}
