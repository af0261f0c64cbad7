# Building under `hipshim run --cuda`.

# The tests of a file share one cache, and with it the toolkit and the toolchain's answers.
start_with_cuda() {
  start_in_sandbox
  export XDG_CACHE_HOME=$BATS_FILE_TMPDIR/cache HIPSHIM_ARCH=gfx90a
  mkdir -p "$XDG_CACHE_HOME" # as root, hipshim keeps overlays only where other users can reach them
}

with_cuda() { under_run --cuda "$@"; }

toolkit() { with_cuda printenv CUDA_HOME; }

# steps ARG...: the commands that nvcc would run, one a line, with TOP for the toolkit and TMP for its own folder.
steps() {
  local text
  text=$(with_cuda nvcc --dryrun "$@" 2>&1) || { echo "$text" && return 1; }
  sed -E "/^#\\$ [A-Z_]+=/d; s/^#\\$ //; s,$(sed -n 's/^#$ TOP=//p' <<<"$text"),TOP,g; s,[^ ]*/hipshim-nvcc-[^/]*,TMP,g" <<<"$text"
}

# assert_cuda_product FILE: it has its kernels, and needs HIP's runtime and nothing of hipshim's.
assert_cuda_product() {
  assert_archs "$1" "$HIPSHIM_ARCH"
  run -0 hipshim verify --arch "$HIPSHIM_ARCH" "$1"
  run -0 readelf --dynamic --program-headers --wide "$1"
  assert_output --partial '[libamdhip64.so.'
  refute_output --regexp 'hipshim|libcud|GNU_STACK[^\n]* RWE '
}
