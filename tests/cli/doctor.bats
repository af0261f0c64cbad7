load ../helper

setup() {
  start_in_sandbox
  export HIPSHIM_ARCH=gfx90a
}

# doctor STATUS [ARG...]: in the toolchain, it ends with STATUS.
doctor() { run "-$1" hipshim_in_toolchain doctor "${@:2}"; }

# An arch that clang refuses at once, for tests that are not about the trial.
skip_the_trial() { export HIPSHIM_ARCH=gfx1399; }

# fix_of REGEX: the line that fixes the problem, in the JSON of the last run.
fix_of() { jq -er --arg text "$1" '.problems[] | select(.message | test($text)).mend' <<<"$output"; }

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
  use_toolchain forky
  unset HIPSHIM_ARCH
  PYTORCH_ROCM_ARCH='gfx950;gfx940' doctor 0 --json
  assert_json '[.ok, .archs, .arch_source]' '[true,["gfx950","gfx940"],"PYTORCH_ROCM_ARCH"]'
  assert_json '[.toolchain[].path | strings] | length' 7
  assert_json '[.trials[].verified]' '[true,true]'
  assert_json '[.rules[].id] | contains(["rocprim-atomics", "arch-retired"])' true
  assert_equal "$(fix_of 'build for gfx942 in its place')" \
    'export HIPSHIM_ARCH=gfx950  # or install a ROCm that knows gfx940'
}

@test "doctor: exits 1 for an arch that the toolchain does not know, and its fix works" {
  use_toolchain opt19
  export HIPSHIM_ARCH=gfx950,gfx942
  doctor 1 --json
  assert_json '[.ok, .toolchain.rocm.path, .toolchain.clang.version]' '[false,"/opt/rocm","19.1.7"]'
  assert_json '[.trials[].verified]' '[false,true]'
  eval "$(fix_of "gfx950 does not compile.*invalid target ID")"
  doctor 0
}

@test "doctor: builds through the shim, and says so when a needed rule is off" {
  use_toolchain opt22
  fixture kernel.hip
  fails_bare __AMDGCN_WAVEFRONT_SIZE hipcc --offload-arch=gfx90a -fsyntax-only kernel.hip
  for setting in HIPSHIM_MODE=audit HIPSHIM_DISABLE=wavefront-macro; do
    export "${setting?}"
    doctor 1 --json
    eval "$(fix_of 'does not compile')"
  done
  assert_json '.rules[] | select(.id == "wavefront-macro").on' false
  doctor 0 --json
  fix_of 'not reached .* fail without'
}

@test "doctor: a missing part fails the trial, and the fix names its package" {
  mkdir empty
  for case in "$DEVICE_LIBS rocm-device-libs" '/usr/include/hip libamdhip64-dev' '/usr/include/c++ g++'; do
    use_toolchain debian12
    mount_over "${case% *}" empty
    HOME=$PWD/home-${case#* } doctor 1 --json
    assert_equal "$(fix_of 'does not compile')" "apt-get install ${case#* }"
  done
}

@test "doctor: the link is real too" {
  use_rocm rocm
  HIPCC_LINK_FLAGS_APPEND=-lmissing doctor 1 --json
  assert_json '.trials' '[{"arch":"gfx90a","compiled":true,"linked":false,"verified":false}]'
  assert_equal "$(fix_of 'does not link.*-lmissing')" 'unset HIPCC_LINK_FLAGS_APPEND  # or fix its flags'
}

@test "doctor: a build that exits 0 without the arch is an error" {
  HIPCC_COMPILE_FLAGS_APPEND='--offload-arch=gfx906 --no-offload-arch=gfx90a' doctor 1 --json
  assert_json '.trials' '[{"arch":"gfx90a","compiled":true,"linked":true,"verified":false}]'
  fix_of 'would not run there: no code for gfx90a'
}

@test "doctor: with no ROCm it exits 1 and says how to get one" {
  mkdir empty
  mount_over /opt empty
  run -1 bare env PATH="$PWD/empty" "$TEST_PREFIX/bin/hipshim" doctor
  assert_line --regexp '^  hipcc +not found$'
  assert_line --partial 'error: There is no ROCm'
  assert_line --partial 'fix: apt-get install hipcc'
  assert_line 'Builds would fail.'
}

@test "doctor: with no arch it warns, and still tries a kernel" {
  unset HIPSHIM_ARCH
  pretend_gpus
  doctor 0 --json
  assert_json '[.archs, .arch_source, .trials[0].verified]' '[[],null,true]'
  assert_regex "$(fix_of 'No arch is set')" '^export HIPSHIM_ARCH='
}

@test "doctor: a mistake in the settings is exit 2" {
  HIPSHIM_ARCH=gxf90a doctor 2
  assert_output --partial "HIPSHIM_ARCH: 'gxf90a' is not a target id"
}

@test "doctor: shows who reaches the shim, before and after its fix" {
  skip_the_trial
  doctor 1 --json
  assert_equal "$(reach)" ''
  eval "$(fix_of 'not reached by PyTorch, CuPy, TVM, CMake')"
  doctor 1 --json
  assert_equal "$(reach)" 'PyTorch CuPy TVM CMake spelled-out path'
  assert_json '[.problems[] | select(.severity == "warning")]' '[]'
}

@test "doctor: PATH alone does not reach those that go by a variable" {
  use_toolchain opt19
  skip_the_trial
  ROCM_HOME=/opt/rocm HIPCXX=/opt/rocm/lib/llvm/bin/clang++ run -1 with_path hipshim doctor --json
  assert_equal "$(reach)" TVM
  assert_json '.clients[0].tool' '"/opt/rocm/bin/hipcc"'
}

@test "doctor: names a variable that leads past the shim even under hipshim run" {
  skip_the_trial
  cp /usr/lib/llvm-15/bin/clang renamed-compiler
  HIPCXX=$PWD/renamed-compiler run -1 shimmed hipshim doctor --json
  assert_equal "$(reach)" 'PyTorch CuPy TVM spelled-out path'
  assert_regex "$(fix_of 'HIPCXX leads CMake past')" '^unset HIPCXX; '
}

@test "doctor: warns of a ccache in front until it can see the settings" {
  skip_the_trial
  mkdir links && ln -s "$(command -v ccache)" links/hipcc
  PATH=$(hipshim path):$PATH
  for setting in "PATH=$PWD/links:$PATH" CMAKE_HIP_COMPILER_LAUNCHER=ccache 'CXX=ccache hipcc'; do
    run -1 env "$setting" hipshim doctor --json
    fix=$(fix_of 'ccache stands in front')
  done
  HIPSHIM_LAUNCHER=ccache PATH=$PATH:$PWD/links doctor 1
  refute_output --partial 'in front'

  PATH=$PWD/links:$PATH
  mkdir -p "$(ccache --get-config cache_dir)/0"
  doctor 1
  assert_output --partial 'built without hipshim'
  eval "$fix"
  doctor 1 --json
  refute_output --partial 'in front'
  refute_output --partial 'built without hipshim'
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

@test "doctor: with the PATH prefix a spelled-out path misses the shim, and the last line says so" {
  run -0 with_path hipshim doctor
  assert_line --regexp '^  CuPy +yes '
  assert_line --regexp '^  spelled-out path +no +/usr/bin/hipcc$'
  assert_equal "${lines[-1]}" 'The toolchain works, but in this environment some builds miss the shim.'
  run -0 shimmed hipshim doctor
  assert_equal "${lines[-1]}" 'Builds through the shim work.'
}

@test "doctor: a client whose own compiler is broken or missing is an error, though ROCm's builds" {
  write own/clang++ '#!/bin/sh' 'exec /usr/bin/clang++-15 -nostdinc++ "$@"'
  chmod +x own/clang++
  HIPCXX=$PWD/own/clang++ doctor 1 --json
  assert_json '[.trials[].verified]' '[true]'
  assert_equal "$(fix_of 'CMake runs .*/own/clang.* which fails: .*error')" 'unset HIPCXX'
  skip_the_trial
  PYTORCH_NVCC=/nowhere/hipcc doctor 1 --json
  assert_equal "$(fix_of 'leads PyTorch to /nowhere/hipcc, which does not exist')" 'unset PYTORCH_NVCC'
}

@test "doctor: asks the installed PyTorch for its lookup, and says when pip's ROCm comes before PATH" {
  skip_the_trial
  stub_rocm site/_rocm_sdk_core
  write site/torch/__init__.py 'raise SystemExit("torch is too slow to import")'
  write site/torch/utils/cpp_extension.py 'import torch' 'def _find_rocm_home() -> Optional[str]:' \
    '    return str(Path(importlib.util.find_spec("_rocm_sdk_core").origin).parent)'
  touch site/_rocm_sdk_core/__init__.py
  PYTHONPATH=$PWD/site run -1 with_path hipshim doctor --json
  assert_json '.clients[0] | [.reaches_shim, .tool]' "[false,\"$PWD/site/_rocm_sdk_core/bin/hipcc\"]"
  assert_regex "$(fix_of 'PATH alone cannot')" '^hipshim attach'
}

@test "doctor: sees an attach, one by another hipshim, and one that an upgrade has undone" {
  use_toolchain opt19 && use_private_copy
  cp -R "$TEST_PREFIX" older && echo older >>older/bin/hipshim
  bare older/bin/hipshim attach
  doctor 0 --json
  assert_json .attached_root '"/opt/rocm"'
  assert_regex "$(reach)" 'PyTorch CuPy .*CMake spelled-out path'
  fix_of 'another build of hipshim'

  cp --remove-destination "$TOOLCHAINS/opt19/rocm/bin/hipcc" "$OPT/rocm/bin"
  doctor 1 --json
  bare sh -c "$(fix_of 'an upgrade has undone that for /opt/rocm/bin/hipcc\.')"
  doctor 0
  refute_output --regexp 'undone|another build'
}

@test "doctor: warns of a log that cannot be written, and does not make one that can" {
  skip_the_trial
  touch file
  for log in "$PWD" "$PWD/file/log" /proc/none/log /dev/full; do
    [[ $EUID == 0 || $log != /proc/* ]] || continue # the default log stands in
    HIPSHIM_LOG=$log doctor 1 --json
    fix_of "The log, $log, cannot be written"
  done
  run -1 env -u HOME -u HIPSHIM_LOG hipshim doctor --json
  fix_of 'There is no log'
  HIPSHIM_LOG=$PWD/new/log doctor 1
  refute_output --partial 'The log'
  assert_equal "$(ls -A)" file
}
