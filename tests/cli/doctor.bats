load ../helper

setup() {
  start_in_sandbox
  export HIPSHIM_ARCH=gfx90a
}

# doctor STATUS [ARG...]: in the bed, it ends with STATUS.
doctor() { run "-$1" hipshim_in_bed doctor "${@:2}"; }

# An arch that clang refuses at once, for tests that are not about the trial.
skip_the_trial() { export HIPSHIM_ARCH=gfx1399; }

# mend_of REGEX: the line that mends the problem, in the JSON of the last run.
mend_of() { jq -er --arg text "$1" '.problems[] | select(.message | test($text)).mend' <<<"$output"; }

reach() { jq -r '[.clients[] | select(.reaches_shim).name] | join(" ")' <<<"$output"; }

@test "doctor: shows the versions, the archs and their source, and leaves nothing behind" {
  export HIPSHIM_ARCH=gfx90a,gfx1030
  doctor 0
  assert_line --regexp '^  ROCm root .* /usr$'
  assert_line --regexp '^  hipcc +5\.2\.21153.* /usr/bin/hipcc$'
  assert_line --regexp '^  clang +15\.0\.6 '
  assert_line --regexp '^  lld +1[45]\.0\.6 '
  assert_line --regexp '^  device libraries +LLVM 15.* \(ABI 400, 500\)$'
  assert_line --regexp '^  rocPRIM +2\.10\.9 +/usr/include/rocprim$'
  assert_line --regexp '^  hipRTC +5\.2\.21153 '
  assert_line 'Archs, from HIPSHIM_ARCH'
  assert_line --regexp '^  gfx90a +compiles and links$'
  assert_line --regexp '^  gfx1030 +compiles and links$'
  assert_line --regexp '^  abi-version +for ld.lld'
  refute_output --regexp $'rocprim-atomics|wavefront-macro|arch-retired|\033'
  assert_equal "$(find . "$TMPDIR" -mindepth 1)" ''
  assert_nothing_logged
}

@test "doctor: on forky it names the rules that rocPRIM and a retired arch need" {
  use_bed forky
  unset HIPSHIM_ARCH
  PYTORCH_ROCM_ARCH='gfx950;gfx940' doctor 0 --json
  assert_json '[.ok, .archs, .arch_source]' '[true,["gfx950","gfx940"],"PYTORCH_ROCM_ARCH"]'
  assert_json '[.toolchain[].path | strings] | length' 7
  assert_json '[.trials[].verified]' '[true,true]'
  assert_json '[.rules[].id] | contains(["rocprim-atomics", "arch-retired"])' true
  assert_equal "$(mend_of 'build for gfx942 in its place')" \
    'export HIPSHIM_ARCH=gfx950  # or install a ROCm that knows gfx940'
}

@test "doctor: exits 1 for an arch that the toolchain does not know, and its mend works" {
  use_bed opt19
  export HIPSHIM_ARCH=gfx950,gfx942
  doctor 1 --json
  assert_json '[.ok, .toolchain.rocm.path, .toolchain.clang.version]' '[false,"/opt/rocm","19.1.7"]'
  assert_json '[.trials[].verified]' '[false,true]'
  eval "$(mend_of "gfx950 does not compile.*invalid target ID")"
  doctor 0
}

@test "doctor: builds through the shim, and says so when a needed rule is off" {
  use_bed opt22
  fixture kernel.hip
  fails_bare __AMDGCN_WAVEFRONT_SIZE hipcc --offload-arch=gfx90a -fsyntax-only kernel.hip
  for setting in HIPSHIM_MODE=audit HIPSHIM_DISABLE=wavefront-macro; do
    export "${setting?}"
    doctor 1 --json
    eval "$(mend_of 'does not compile')"
  done
  assert_json '.rules[] | select(.id == "wavefront-macro").on' false
  doctor 0 --json
  mend_of 'not reached .* fail without'
}

@test "doctor: a missing part fails the trial, and the mend names its package" {
  mkdir empty
  for case in "$DEVICE_LIBS rocm-device-libs" '/usr/include/hip libamdhip64-dev' '/usr/include/c++ g++'; do
    use_bed debian12
    mount_over "${case% *}" empty
    HOME=$PWD/home-${case#* } doctor 1 --json
    assert_equal "$(mend_of 'does not compile')" "apt-get install ${case#* }"
  done
}

@test "doctor: the link is real too" {
  use_rocm rocm
  HIPCC_LINK_FLAGS_APPEND=-lmissing doctor 1 --json
  assert_json '.trials' '[{"arch":"gfx90a","compiled":true,"linked":false,"verified":false}]'
  assert_equal "$(mend_of 'does not link.*-lmissing')" 'unset HIPCC_LINK_FLAGS_APPEND  # or mend its flags'
}

@test "doctor: a build that exits 0 without the arch is an error" {
  HIPCC_COMPILE_FLAGS_APPEND='--offload-arch=gfx906 --no-offload-arch=gfx90a' doctor 1 --json
  assert_json '.trials' '[{"arch":"gfx90a","compiled":true,"linked":true,"verified":false}]'
  mend_of 'would not run there: no code for gfx90a'
}

@test "doctor: with no ROCm it exits 1 and says how to get one" {
  mkdir empty
  mount_over /opt empty
  run -1 bare env PATH="$PWD/empty" "$TEST_PREFIX/bin/hipshim" doctor
  assert_line --regexp '^  hipcc +not found$'
  assert_line --partial 'error: There is no ROCm'
  assert_line --partial 'mend: apt-get install hipcc'
  assert_line 'Builds would fail.'
}

@test "doctor: with no arch it warns, and still tries a kernel" {
  unset HIPSHIM_ARCH
  pretend_gpus
  doctor 0 --json
  assert_json '[.archs, .arch_source, .trials[0].verified]' '[[],null,true]'
  assert_regex "$(mend_of 'No arch is set')" '^export HIPSHIM_ARCH='
}

@test "doctor: a mistake in the settings is exit 2" {
  HIPSHIM_ARCH=gxf90a doctor 2
  assert_output --partial "HIPSHIM_ARCH: 'gxf90a' is not a target id"
}

@test "doctor: shows who reaches the shim, before and after its mend" {
  skip_the_trial
  doctor 1 --json
  assert_equal "$(reach)" ''
  eval "$(mend_of 'not reached by PyTorch, CuPy, TVM, CMake')"
  doctor 1 --json
  assert_equal "$(reach)" 'PyTorch CuPy TVM CMake'
  assert_json '[.problems[] | select(.severity == "warning")]' '[]'
}

@test "doctor: PATH alone does not reach those that go by a variable" {
  use_bed opt19
  skip_the_trial
  ROCM_HOME=/opt/rocm HIPCXX=/opt/rocm/lib/llvm/bin/clang++ run -1 with_path hipshim doctor --json
  assert_equal "$(reach)" TVM
  assert_json '.clients[0].tool' '"/opt/rocm/bin/hipcc"'
}

@test "doctor: names a variable that leads past the shim even under hipshim run" {
  skip_the_trial
  write own/clang++ '#!/bin/sh' 'exec /usr/bin/clang++-15 "$@"'
  chmod +x own/clang++
  HIPCXX=$PWD/own/clang++ run -1 shimmed hipshim doctor --json
  assert_equal "$(reach)" 'PyTorch CuPy TVM'
  assert_regex "$(mend_of 'HIPCXX leads CMake past')" '^unset HIPCXX; '
}

@test "doctor: warns of a ccache in front until it can see the settings" {
  skip_the_trial
  mkdir links && ln -s "$(command -v ccache)" links/hipcc
  PATH=$(hipshim path):$PATH
  for setting in "PATH=$PWD/links:$PATH" CMAKE_HIP_COMPILER_LAUNCHER=ccache 'CXX=ccache hipcc'; do
    run -1 env "$setting" hipshim doctor --json
    mend=$(mend_of 'ccache stands in front')
  done
  HIPSHIM_LAUNCHER=ccache PATH=$PATH:$PWD/links doctor 1
  refute_output --partial 'in front'

  PATH=$PWD/links:$PATH
  eval "$mend"
  doctor 1 --json
  refute_output --partial 'in front'
  assert_regex "$(reach)" CuPy
  ccache --set-config compiler_check="$CCACHE_COMPILERCHECK"
  unset CCACHE_COMPILERCHECK
  doctor 1
  refute_output --partial 'in front'
}

@test "doctor: on a terminal it has colour and says what it is doing" {
  skip_the_trial
  run -1 on_terminal hipshim doctor
  assert_output --partial $'\033[31merror:'
  assert_output --partial 'Building a kernel for gfx1399'
  NO_COLOR=1 run -1 on_terminal hipshim doctor
  refute_output --regexp $'\033\\[[0-9]+m'
}
