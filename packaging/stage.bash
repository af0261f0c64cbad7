# What make-deb, make-dist and make-wheel share. make gives them VERSION, CC, MAKE, LINKED_IN and SOURCES, and the output folder.
set -euo pipefail
umask 022
export LC_ALL=C
command -v dpkg-query >/dev/null || { echo "$0 takes the licences from Debian's packages, so it needs dpkg" >&2 && exit 1; }

mkdir -p "$1"
out=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
version=${VERSION:?}
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || stat -c %Y shim/base/version.h)}
export SOURCE_DATE_EPOCH

# The same files give the same archive, whoever makes it.
archive() { tar --create --sort=name --owner=0 --group=0 --numeric-owner --mode=u+w,go-w,a+rX --mtime="@$SOURCE_DATE_EPOCH" "$@"; }

path_of_part() {
  case $1 in
  *.h) $CC -M -include "$1" -x c /dev/null | grep -o "[^ ]*/$1" | sed -n 1p ;;
  *) $CC -print-file-name="$1" ;;
  esac
}

# A line for each package that has code in the binary: its name, its source's name, and that one's version.
linked_packages() {
  local part owner
  for part in $LINKED_IN; do
    owner=$(dpkg-query --search "$(realpath "$(path_of_part "$part")")") || return
    dpkg-query --show --showformat '${Package} ${source:Package} ${source:Version}\n' "${owner%%: *}"
  done | sort -u
}
linked=$(linked_packages)

add_licences() {
  local package source source_version text
  mkdir "$1"
  cp packaging/linked-libraries.txt "$1/README"
  while read -r package source source_version; do
    cp "/usr/share/doc/$package/copyright" "$1/$source.copyright"
    echo "    $source=$source_version" >>"$1/README"
  done <<<"$linked"
  # Those files refer to these texts, which only Debian systems have.
  for text in GPL-2 GPL-3 LGPL-2.1 LGPL-3; do cp "/usr/share/common-licenses/$text" "$1"; done
  # shellcheck disable=SC2086 # a list of names
  archive --xz --file "$1/hipshim-source.tar.xz" --transform "s,^,hipshim-$version/," $SOURCES
}

# stage ROOT PREFIX: an install with no overlay, since that belongs to the machine that uses it.
stage() {
  $MAKE -s install DESTDIR="$1" PREFIX="$2"
  rm "$1$2/share/hipshim/installed-files"
  find "$1$2" -type f \( -perm -u+x -o -name '*.so' \) \
    -exec strip --strip-unneeded --remove-section=.comment --remove-section=.note {} +
  add_licences "$1$2/share/doc/hipshim/licenses"
}

# publish FILE: moves it to the output folder, whose SHA256SUMS then covers every package there.
publish() {
  mv "$1" "$out"
  (shopt -s nullglob && cd "$out" && exec 9<. && flock 9 && sha256sum hipshim_*.deb hipshim-*.{tar.gz,whl} >SHA256SUMS)
  echo "$out/${1##*/}"
}
