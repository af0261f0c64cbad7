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

make_conda_env() {
  HOME=${CALLER_HOME:-$HOME} "$MICROMAMBA" create --yes --quiet --channel conda-forge --prefix "$1" --file "$2"
}

# use_conda_env NAME: the same, from conda-forge and with dependencies.
use_conda_env() {
  local list=$TOP/tests/clients/requirements/$1.txt
  MICROMAMBA=$(PATH=$PATH:/usr/local/bin:${CALLER_HOME:-}/.local/bin command -v micromamba) ||
    skip_outside_ci "micromamba is not installed"
  VENV=$TOOLCHAINS/clients/$1-$(cksum <"$list" | cut -d' ' -f1)
  export PYTHON=$VENV/bin/python CONDA_PREFIX=$VENV
  made_once "$VENV" make_conda_env "$VENV" "$list" || skip_outside_ci "micromamba cannot install $list"
}

# unpack_source_package NAME VERSION: here, as NAME-VERSION. pip runs its setup.py in the present environment.
unpack_source_package() {
  local dir=$TOOLCHAINS/clients/source-$1-$2
  made_once "$dir" pip_of "$VENV" download --no-deps --no-binary "$1" --no-build-isolation --dest "$dir" "$1==$2" ||
    skip_outside_ci "pip cannot download $1 $2"
  tar --extract --no-same-owner --file "$dir/$1-$2.tar.gz"
}

# empty_library DIR SONAME...: stands in for a library that must be there, and that nothing calls.
empty_library() {
  local name
  mkdir -p "$1"
  for name in "${@:2}"; do cc -shared -x c /dev/null -Wl,-soname,"$name" -o "$1/$name"; done
}

# PyTorch's headers include rocThrust's in a HIP compile, and most toolchains lack it.
use_rocthrust() {
  [[ -e $TOOLCHAINS/clients/rocthrust.ready ]] || skip_outside_ci "rocThrust is not set up"
  export CPLUS_INCLUDE_PATH=$TOOLCHAINS/clients/rocthrust/usr/include
}
