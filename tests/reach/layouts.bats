load ../helper

setup() {
  start_in_sandbox
  fixture tiny.hip
  export HIPSHIM_ARCH=gfx90a
}

# The overlay at TOP has all that clients look for below a ROCm root, and its compilers are the shim.
assert_complete_root() {
  local top=$1
  bare test -f "$top/bin/hipcc" -a ! -L "$top/bin/hipcc"
  bare ls -L "$top"/{include/hip/hip_runtime.h,amdgcn/bitcode/ocml.bc,lib/libamdhip64.so,llvm/bin/ld.lld}
  shimmed "$top/bin/hipcc" -c tiny.hip -o by-hipcc.o
  assert_archs by-hipcc.o gfx90a
  shimmed "$top/llvm/bin/clang++" -nogpuinc -nogpulib -c tiny.hip -o by-clang.o
  assert_archs by-clang.o gfx90a
}

@test "overlay: ROCm in /opt/rocm" {
  use_toolchain opt19
  top=$(overlay_top)
  assert_complete_root "$top"
  assert_equal "$(bare cat "$top/.info/version")" "$(bare cat /opt/rocm/.info/version)"
}

@test "overlay: the newest /opt/rocm-VERSION, when nothing names one" {
  copy_rocm opt/rocm-6.4.2
  copy_rocm opt/rocm-6.10.0
  mount_over /opt opt
  mkdir empty
  run bare env PATH="$PWD/empty" "$TEST_PREFIX/bin/hipshim" path
  assert_success
  assert_equal "$(readlink "$output/../include")" /opt/rocm-6.10.0/include
}

@test "overlay: ROCm in /usr, on Debian 12 and forky" {
  for toolchain in debian12 forky; do
    use_toolchain $toolchain
    assert_complete_root "$(overlay_top)"
  done
}

@test "overlay: ROCm in /usr with lib64 and an LLVM of its own, as on Fedora" {
  mkdir -p lib64/{rocm/llvm/bin,cmake/rocblas,cmake/Boost}
  cp -P /usr/lib64/* lib64
  touch lib64/{libamdhip64.so,librocblas.so,libboost.so,cmake/rocblas/rocblas-config.cmake,cmake/Boost/BoostConfig.cmake}
  ln -s /usr/lib/llvm-15/bin/{clang,clang++,ld.lld} /usr/bin/clang++-15 lib64/rocm/llvm/bin
  mount_over /usr/lib64 lib64
  export HIP_CLANG_PATH=/usr/lib64/rocm/llvm/bin
  top=$(overlay_top)
  assert_complete_root "$top"
  bare ls -L "$top"/{lib,lib64}/{librocblas.so,cmake/rocblas/rocblas-config.cmake}
  run bare find -L "$top"/{lib,lib64}/ -maxdepth 2 -iname '*boost*'
  assert_output ''
}

@test "overlay: ROCm in a conda environment, among other programs" {
  use_rocm conda
  mkdir conda/conda-meta
  mv conda/lib/llvm/bin/* conda/bin
  rm -r conda/llvm conda/lib/llvm
  ln -s /usr/bin/{python3,cmake} conda/bin
  export HIP_CLANG_PATH=$ROCM_PATH/bin
  top=$(overlay_top)
  assert_complete_root "$top"
  assert_equal "$(with_path sh -c 'command -v python3')" "$ROCM_PATH/bin/python3"
}

@test "overlay: ROCm in a pip environment, whose bin/hipcc only starts the package's" {
  package=$PWD/venv/lib/python3.12/site-packages/_rocm_sdk_core
  copy_rocm "$package"
  write venv/bin/hipcc '#!/bin/sh' "exec '$package/bin/hipcc' \"\$@\""
  chmod +x venv/bin/hipcc
  export PATH=$PWD/venv/bin:$PATH HIP_CLANG_PATH=$package/lib/llvm/bin
  top=$(overlay_top)
  assert_complete_root "$top"
  assert_same_file "$top/.info" "$package/.info"
}

@test "overlay: a ROCm with amdclang++ and no hipcc" {
  copy_rocm rocm
  rm rocm/bin/hipcc
  ln -s ../lib/llvm/bin/clang++ rocm/bin/amdclang++
  PATH=$PWD/rocm/bin:$PATH
  mount_over /usr/bin/hipcc /dev/null
  assert_same_file "$(overlay_top)/.info" rocm/.info
  shimmed amdclang++ -c tiny.hip
  assert_archs tiny.o gfx90a
}

@test "overlay: the hip folder of an old ROCm stands for the whole root" {
  use_rocm rocm
  mkdir -p rocm/hip/bin
  cp rocm/bin/hipcc rocm/hip/bin
  assert_same_file "$(ROCM_PATH='' HIP_PATH=$PWD/rocm/hip overlay_top)/.info" rocm/.info
}

@test "overlay: a user's wrapper in ~/bin is run, and the home is not taken for ROCm" {
  write "$HOME/bin/hipcc" '#!/bin/sh' 'exec /usr/bin/hipcc -Dtiny=wrapped "$@"'
  chmod +x "$HOME/bin/hipcc"
  PATH=$HOME/bin:$PATH
  write named.hip '#include <hip/hip_runtime.h>' '__global__ void tiny() {}'
  top=$(overlay_top)
  assert_same_file "$top/include" /usr/include
  shimmed "$top/bin/hipcc" -c named.hip
  assert_archs named.o gfx90a
  assert_has named.o wrapped
}

@test "overlay: bin holds the root's other programs only if they hide none on PATH" {
  use_rocm rocm
  ln -s /usr/bin/{python3,cmake,ninja,gcc} rocm/bin
  ln -s /usr/bin/true rocm/bin/clinfo
  PATH=${PATH#*:}
  assert [ -x "$(hipshim path)/clinfo" ]
  for bin in "$(hipshim path)" "$TEST_PREFIX/lib/hipshim/rocm/bin"; do
    run ls "$bin"
    assert_line hipcc
    assert_line rocm_agent_enumerator
    refute_line --regexp '^(python|cmake|ninja|gcc|sh$|hipshim)'
  done
}

@test "overlay: the clang and lld that the user's PATH gave stay the ones in use" {
  mkdir mine
  ln -s /usr/lib/llvm-19/bin/{clang,ld.lld} mine
  PATH=$PWD/mine:$PATH
  for tool in clang ld.lld; do
    # CMake and gcc look a tool up first, and then run it by its path.
    run with_overlay sh -c "\"\$(command -v $tool)\" --version"
    assert_output --partial ' 19.'
  done
}

@test "overlay: the packages of /usr do not hide the user's from CMake" {
  write mine/lib/cmake/LLVM/LLVMConfig.cmake
  write mine/lib/cmake/json-c/json-c-config.cmake
  mkdir mine/bin
  PATH=$PWD/mine/bin:$PATH
  write CMakeLists.txt 'cmake_minimum_required(VERSION 3.21)' 'project(host C)' 'find_package(LLVM CONFIG)' \
    'find_package(json-c CONFIG)'
  with_path cmake -S . -B build
  run grep -E '^(LLVM|json-c)_DIR' build/CMakeCache.txt
  assert_line "LLVM_DIR:PATH=$PWD/mine/lib/cmake/LLVM"
  assert_line "json-c_DIR:PATH=$PWD/mine/lib/cmake/json-c"
}

@test "overlay: the real install is not modified" {
  use_rocm rocm
  listing() { find rocm -printf '%p %y %s %T@ %C@ %l\n'; }
  before=$(listing)
  shimmed hipcc -c tiny.hip
  assert_equal "$(listing)" "$before"
}
