# Python environments for the real clients, kept below $TOOLCHAINS/clients from one run to the next.

# made_once PATH COMMAND...: COMMAND makes PATH, unless an earlier or a parallel run has.
made_once() {
  mkdir -p "$(dirname "$1")"
  (
    flock 9
    [[ ! -e $1.ready ]] || exit 0
    rm -rf "$1"
    "${@:2}" >&2 && touch "$1.ready"
  ) 9>"$1.lock"
}

# pip finds its mirror in the caller's own configuration.
pip_of() { HOME=${CALLER_HOME:-$HOME} "$1/bin/python" -m pip --quiet --no-cache-dir "${@:2}"; }

make_venv() { python3 -m venv "$1" && pip_of "$1" install --no-deps --no-compile --requirement "$2"; }

# use_venv NAME: sets VENV and PYTHON to an environment that holds exactly what
# tests/clients/requirements/NAME.txt pins, with no further dependencies. Tests must not change it.
use_venv() {
  local list=$TOP/tests/clients/requirements/$1.txt
  VENV=$TOOLCHAINS/clients/$1-$(cksum <"$list" | cut -d' ' -f1)
  export PYTHON=$VENV/bin/python
  made_once "$VENV" make_venv "$VENV" "$list" || skip_outside_ci "pip cannot install $list"
}
