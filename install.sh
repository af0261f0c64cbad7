#!/bin/sh
# Builds hipshim and installs it, or removes it.
set -eu

usage() {
  echo "usage: $0 [--prefix DIR] [--uninstall]"
  echo "The default prefix is /usr/local for root, and ~/.local for others."
}

if [ "$(id -u)" = 0 ]; then prefix=/usr/local; else prefix=${HOME:-}/.local; fi
goal=install
while [ $# -gt 0 ]; do
  case $1 in
  --prefix) prefix=${2:-} && [ $# -gt 1 ] && shift ;;
  --prefix=*) prefix=${1#*=} ;;
  --uninstall) goal=uninstall ;;
  -h | --help) usage && exit 0 ;;
  *) echo "$0: unknown argument '$1'" >&2 && usage >&2 && exit 2 ;;
  esac
  shift
done
case $prefix in
'') echo "$0: --prefix needs a folder" >&2 && exit 2 ;;
\~/*) prefix=$HOME/${prefix#??} ;;
/*) ;;
*) prefix=$PWD/$prefix ;;
esac

CDPATH='' cd -- "$(dirname -- "$0")"
if [ $goal = uninstall ]; then
  HIPSHIM_INSTALL_PREFIX=$prefix exec scripts/install-tree uninstall
fi
scripts/need-packages build manual
build=${BUILD:-build}
if ! mkdir -p "$build" 2>/dev/null || [ ! -w "$build" ]; then
  build=$(mktemp -d)
  trap 'rm -rf "$build"' EXIT
fi
make -s -j"$(nproc)" install BUILD="$build" PREFIX="$prefix" DESTDIR=

prefix=${prefix%/}
printf '%s\n' "Installed $prefix/bin/hipshim. Run your build through it:" \
  "  hipshim run -- YOUR BUILD COMMAND"
case :$PATH: in
*:"$prefix/bin":*) ;;
*) printf '%s\n' "$prefix/bin is not on your PATH yet." ;;
esac
