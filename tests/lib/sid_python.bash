# Python packages for the interpreter of the sid chroot, which has no pip.

install_for_sid() {
  local version
  version=$(readlink "$TOOLCHAINS/sid/usr/bin/python3")
  pip_of "$VENV" install --no-deps --no-compile --only-binary :all: --python-version "${version#python}" \
    --target "$1" --requirement "$2"
}

# use_sid_packages NAME: in the present toolchain, which must have a folder /opt/site-packages, python3 finds exactly what
# tests/clients/requirements/NAME.txt pins.
use_sid_packages() {
  local list=$TOP/tests/clients/requirements/$1.txt packages
  use_venv cupy-source # for its pip
  packages=$TOOLCHAINS/clients/$1-$({ cat "$list" && readlink "$TOOLCHAINS/sid/usr/bin/python3"; } | cksum | cut -d' ' -f1)
  made_once "$packages" install_for_sid "$packages" "$list" || skip_outside_ci "pip cannot install $list"
  mount_over /opt/site-packages "$packages"
  export PYTHONPATH=/opt/site-packages PYTHONDONTWRITEBYTECODE=1
}
