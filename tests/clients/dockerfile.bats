# No Docker engine: each step of the example runs in a chroot, on overlayfs as in Docker.
load ../helper

# FROM debian:12
make_base_image() {
  local mirror
  # shellcheck disable=SC2016 # apt expands it
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm' | sed -n 1p)
  debootstrap --variant=minbase bookworm "$1" "$mirror" >/dev/null && rm "$1"/var/cache/apt/archives/*.deb
}

# in_image COMMAND...: with the image's environment and folder.
in_image() {
  # shellcheck disable=SC2016 # the inner shell expands them
  unshare --mount sh -ec 'mount -t overlay -o "lowerdir=$0,upperdir=layer,workdir=scratch" image root
    mount -t proc proc root/proc
    cp /etc/hosts /etc/resolv.conf root/etc
    exec chroot root "$@"' "$BASE" /usr/bin/env -i --chdir="$WORKDIR" "${IMAGE_ENV[@]}" "$@"
}

run_instruction() {
  case $1 in
  FROM)
    assert_equal "$2" debian:12
    BASE=$TOOLCHAINS/clients/debian12 WORKDIR=/
    IMAGE_ENV=(PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin HOME=/root)
    made_once "$BASE" make_base_image "$BASE"
    mkdir layer scratch root
    ;;
  RUN) in_image sh -c "$2" ;;
  ENV) mapfile -d '' IMAGE_ENV < <(in_image sh -c "export $2 && env -0") ;;
  WORKDIR) in_image mkdir -p "$2" && WORKDIR=$2 ;;
  COPY)
    in_image mkdir -p "${2#* }"
    tar --create -C "$TOP/${2% *}" --exclude=./{build,dist,.git} . | in_image tar --extract -C "${2#* }"
    ;;
  *) fail "cannot run a Dockerfile's $1" ;;
  esac
}

# run_dockerfile FILE
run_dockerfile() {
  local instruction rest
  while read -r -u 4 instruction rest; do
    run_instruction "$instruction" "$rest"
  done 4< <(grep -vE '^(#|$)' "$1" | sed -z 's/\\\n//g')
}

# builds_as_nobody NAME COMPILER...
builds_as_nobody() {
  in_image setpriv --reuid=65534 --regid=65534 --clear-groups \
    "${@:2}" -c /usr/src/hipshim/tests/fixtures/tiny.hip -o "/tmp/$1.o"
  assert_archs "layer/tmp/$1.o" gfx90a gfx1030
}

@test "Dockerfile: the example builds for its archs, and the lines of env, PATH and attach each serve any user" {
  ((EUID == 0)) || skip_outside_ci "only root can make a Debian image"
  run_dockerfile "$TOP/docs/examples/Dockerfile"
  assert_archs layer/build/kernel.o gfx90a gfx1030
  example_env=("${IMAGE_ENV[@]}")

  in_image hipshim env --format docker >more-lines
  run_dockerfile more-lines
  assert_regex "$(in_image printenv LD_PRELOAD)" libhipshim-exec.so
  assert_equal "$(in_image env | sort)" "$(in_image hipshim run -- env | sort)"
  builds_as_nobody env /usr/bin/hipcc

  IMAGE_ENV=("${example_env[@]}")
  run_instruction ENV "$(grep -oP '\x60ENV \KPATH=[^\x60]*' "$TOP/README.md")"
  builds_as_nobody path hipcc

  IMAGE_ENV=("${example_env[@]}")
  run_instruction RUN 'hipshim attach'
  builds_as_nobody attach /usr/bin/hipcc
}
