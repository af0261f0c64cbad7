# What `run` and `env` show a build, and what they supply where it is missing.
# shellcheck disable=SC2016 # the activated shells expand the variables
load ../helper

logged_run() { bare "$TEST_PREFIX/bin/hipshim" run -- "$@"; }

supplied() { [[ ! -s $HIPSHIM_LOG ]] || jq -r '.changes[] | select(.rule != "hipshim") | .rule + " " + (.name // .new)' "$HIPSHIM_LOG"; }

@test "run: in a complete environment only LD_PRELOAD changes, and no rule fires" {
  use_toolchain opt19
  export ROCM_HOME=/opt/rocm
  run diff <(bare env env | sort) <(logged_run env | sort | grep -v '^_=')
  assert_equal "$(grep '^>' <<<"$output" | cut -d= -f1)" '> LD_PRELOAD'
  assert_equal "$(supplied)" ''
}

@test "rocm-variables: an unset one stays so, and hipcc and clang are not told a replaced one" {
  ROCM_PATH=/usr run -1 logged_run printenv ROCM_HOME
  ROCM_HOME=/usr run -1 logged_run printenv ROCM_PATH
  export ROCM_PATH=/gone
  assert_equal "$(logged_run printenv ROCM_PATH)" /usr
  assert_equal "$(supplied | grep ' ROCM')" 'rocm-variables ROCM_PATH'
  write bin/clang '#!/bin/sh' 'echo "${ROCM_PATH-unset} ${LD_PRELOAD-unset}"'
  chmod +x bin/clang
  assert_equal "$(logged_run bin/clang --version)" 'unset unset'
  assert_equal "$(ROCM_PATH=$PWD logged_run bin/clang --version)" "$PWD unset"
}

@test "rocm-variables: a value that names no folder is replaced, and CuPy's build gets ROCM_HOME" {
  assert_equal "$(ROCM_HOME=/gone logged_run printenv ROCM_HOME)" /usr
  assert_equal "$(CUPY_INSTALL_USE_HIP=1 logged_run printenv ROCM_HOME)" /usr
  CUPY_INSTALL_USE_HIP=0 run -1 logged_run printenv ROCM_HOME
}

@test "run: audit and off supply nothing, a rule can be turned off, and strict still starts" {
  export CUPY_INSTALL_USE_HIP=1
  for setting in HIPSHIM_MODE=off HIPSHIM_DISABLE=rocm-variables HIPSHIM_MODE=audit; do
    assert_equal "$(supplied)" ''
    run -1 env $setting hipshim run -- printenv ROCM_HOME
  done
  assert_equal "$(jq -rs 'last.mode' "$HIPSHIM_LOG")" audit
  assert_equal "$(HIPSHIM_MODE=strict logged_run printenv ROCM_HOME)" /usr
}

@test "rocm-on-path, lld-on-path: ROCm's bin and TVM's linker go at the end of PATH, once" {
  use_rocm rocm
  mkdir empty opt
  mount_over /opt opt
  activate=("$TEST_PREFIX/bin/hipshim" run --)
  run -0 bare env PATH="$PWD/empty" "${activate[@]}" "${activate[@]}" /bin/sh -c 'echo "$PATH"; ld.lld-17.0 --version'
  assert_line --index 0 --regexp "^$PWD/empty:$ROCM_PATH/bin:[^:]*/tvm\$"
  assert_line --index 1 --partial 'LLD 19.'
  assert_equal "$(supplied | grep ' PATH' | xargs)" 'rocm-on-path PATH lld-on-path PATH'
}

@test "rocm-on-path: a bin that also has clang, as in a conda environment, stays off PATH" {
  use_rocm rocm
  mkdir empty
  ln -s ../lib/llvm/bin/clang rocm/bin
  run -1 env PATH="$PWD/empty" "$TEST_PREFIX/bin/hipshim" run -- /bin/bash -c 'type -P clang'
}

@test "rocm-on-path: find_package finds a ROCm that only a variable names, by its real path" {
  copy_rocm rocm
  write rocm/lib/cmake/hip/hip-config.cmake
  write rocm/lib/cmake/rocblas/rocblas-config.cmake
  write CMakeLists.txt 'cmake_minimum_required(VERSION 3.21)' 'project(p NONE)' 'find_package(rocblas REQUIRED)'
  export ROCM_PATH=$PWD/rocm
  fails_bare rocblas cmake -S . -B build
  shimmed cmake -S . -B build
  assert_has build/CMakeCache.txt "^rocblas_DIR:PATH=$PWD/rocm/lib/cmake/rocblas"
}

@test "enumerator-archs: it names the wanted archs, and gives way to the user's list" {
  assert_equal "$(shimmed rocm_agent_enumerator)" "$(rocm_agent_enumerator)"
  write mine gfx908
  assert_equal "$(ROCM_TARGET_LST=mine GPU_ARCHS=gfx90a shimmed rocm_agent_enumerator | xargs)" 'gfx000 gfx908'
  assert_nothing_logged
  assert_equal "$(HIPSHIM_ARCH='GFX90A;gfx1030' shimmed rocm_agent_enumerator -t GPU | xargs)" 'gfx000 gfx90a gfx1030'
  assert_fired enumerator-archs
}

@test "hipconfig-clang: it corrects only a hipconfig whose folder has no clang" {
  use_toolchain opt19
  assert_equal "$(shimmed hipconfig -l)" "$(bare hipconfig -l)"
  use_toolchain debian12
  assert_equal "$(bare hipconfig -l) $(shimmed hipconfig -l)" '/usr/bin /usr/bin'
  assert_nothing_logged
  write rocm/bin/hipconfig '#!/bin/sh' 'echo /nonexistent' && chmod +x rocm/bin/hipconfig
  mkdir -p rocm/llvm/bin && cp /usr/bin/hipcc rocm/bin && ln -s /usr/bin/clang++-15 rocm/llvm/bin/clang++
  assert_equal "$(ROCM_PATH=$PWD/rocm hipshim run -- rocm/bin/hipconfig -l)" "$PWD/rocm/llvm/bin"
  assert_fired hipconfig-clang
}

@test "cmake-launcher: a plain cmake --build is cured, in its compile and its link" {
  fixture tiny.hip
  write CMakeLists.txt 'cmake_minimum_required(VERSION 3.21)' 'set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)' \
    'project(p NONE)' 'set(CMAKE_HIP_ARCHITECTURES gfx90a)' 'add_subdirectory(gpu)'
  write gpu/CMakeLists.txt 'enable_language(HIP)' 'add_library(k SHARED ../tiny.hip)' \
    'set_target_properties(k PROPERTIES HIP_ARCHITECTURES gfx908)'
  shimmed cmake -S . -B build -G Ninja -DCMAKE_HIP_COMPILER_LAUNCHER=ccache
  assert_fired cmake-hip-root
  assert_fired hipconfig-clang
  HIPSHIM_ARCH=gfx90a HIPSHIM_ARCH_POLICY=replace run -0 bare cmake --build build --verbose
  assert_line --regexp 'hipshim exec .* -shared '
  assert_archs build/gpu/libk.so gfx90a
  refute_has build/gpu/libk.so hipshim
  assert_equal "$(jq -r 'select(.launcher) | .launcher[0]' "$HIPSHIM_LOG" | sed 's|.*/||' | sort -u)" ccache
}

@test "env: a modulefile adds to the lists of whoever loads it, and unloads" {
  use_rocm 'ro[c]m'
  env PATH=/usr/bin CUPY_INSTALL_USE_HIP=1 LD_PRELOAD=libm.so.6 "$TEST_PREFIX/bin/hipshim" env --fast --format modulefile >module
  for step in load 'load unload'; do
    run -0 env PATH=/bin LD_PRELOAD=libz.so.1 bash -c 'for verb in $0; do
      eval "$(/usr/bin/modulecmd bash $verb "$PWD/module")"; done; echo "$ROCM_HOME,$HIPSHIM_FAST,$LD_PRELOAD"' "$step"
    if [[ $step == load ]]; then
      assert_output --partial "$ROCM_PATH,on,libz.so.1:$TEST_PREFIX/lib/hipshim/preload/"
    else
      assert_output ,,libz.so.1
    fi
  done
}

@test "env: a Dockerfile names nothing in the cache" {
  export HIPSHIM_ARCH=gfx90a
  for option in --rtc --overlay; do
    run -0 hipshim env --format docker $option
    refute_output --partial "$HOME"
  done
  use_rocm rocm
  run -1 hipshim env --format docker --overlay
  assert_output --partial 'hipshim setup'
}
