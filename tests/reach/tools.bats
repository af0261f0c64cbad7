# shellcheck disable=SC2016 # the activated shells expand the variables
load ../helper

setup() {
  start_in_sandbox
  fixture tiny.hip
}

# assert_logged_once TOOL
assert_logged_once() { assert_equal "$(jq -r .tool "$HIPSHIM_LOG")" "$1"; }

@test "tools: ROCm's clang is reached by each of its names" {
  use_rocm rocm
  ln -s ../lib/llvm/bin/clang rocm/bin/amdclang
  ln -s ../lib/llvm/bin/clang++ rocm/bin/amdclang++
  export HIPSHIM_ARCH=gfx90a PATH=$ROCM_PATH/llvm/bin:$PATH
  for compiler in amdclang amdclang++ clang clang++ '$ROCM_PATH/bin/amdclang++' '$ROCM_PATH/lib/llvm/bin/clang' \
    '$(hipconfig -l)/clang'; do
    rm -f tiny.o
    shimmed sh -c "$compiler -c tiny.hip"
    assert_archs tiny.o gfx90a
  done
}

@test "tools: with PATH alone, hipconfig describes the overlay" {
  for toolchain in debian12 forky opt19; do
    use_toolchain $toolchain
    top=$(overlay_top)
    assert_equal "$(with_path hipconfig --rocmpath)" "$top"
    assert_same_file "$(with_path hipconfig --hipclangpath)/clang++" "$top/bin/hipcc"
    assert_equal "$(with_path hipconfig --version)" "$(bare hipconfig --version)"
  done
}

@test "tools: llama.cpp's way to clang gives one that builds HIP" {
  fixture kernel.hip
  for toolchain in forky opt19; do
    use_toolchain $toolchain
    for query in -l --hipclangpath; do
      rm -f kernel.o
      HIPSHIM_ARCH=gfx90a shimmed sh -c '"$(hipconfig "$0")/clang" -c kernel.hip' $query
      assert_archs kernel.o gfx90a
    done
  done
}

@test "tools: Perl's hipconfig names the same clang in each of its spellings" {
  use_toolchain debian12
  wanted=$(shimmed hipconfig -l)
  for query in '-l -n' '--newline --hipclangpath' -nl --hipclang; do
    # shellcheck disable=SC2086 # several words
    assert_equal "$(shimmed hipconfig $query)" "$wanted"
  done
}

@test "tools: each way to ROCm's linker is cured" {
  use_toolchain opt19
  device_object 19 gfx90a k.o
  for linker in '$ROCM_PATH/llvm/bin/ld.lld' '$LLVM_PATH/bin/ld.lld' '$TRITON_HIP_LLD_PATH' ld.lld-19.0 ld.lld-19 \
    '$HIP_CLANG_PATH/lld -flavor gnu'; do
    rm -f k.co
    with_overlay sh -c "$linker --no-undefined -shared k.o -o k.co"
    assert_constant k.co __oclc_ABI_version 500
  done
  shimmed /opt/rocm/llvm/bin/lld -flavor gnu --no-undefined -shared k.o -o real-path.co
  assert_constant real-path.co __oclc_ABI_version 500
}

@test "tools: ld.lld-N.0 is the linker that TVM would have gone on to" {
  assert_equal "$(with_path ld.lld-19.0 --version)" "$(ld.lld-19 --version)"
  assert_equal "$(with_path ld.lld-11.0 --version)" "$(ld.lld --version)"
}

@test "tools: a step is logged once, though hipcc runs clang and clang runs lld" {
  export HIPSHIM_ARCH=gfx90a
  for toolchain in debian12 opt19; do
    use_toolchain $toolchain
    rm -f "$HIPSHIM_LOG"
    shimmed hipcc -B"$(overlay_top)/llvm/bin" -c tiny.hip
    assert_archs tiny.o gfx90a
    assert_logged_once hipcc
  done
}

@test "tools: the real hipcc, run by its path, is reached" {
  use_toolchain opt22
  cures arch-retired gfx940 /opt/rocm/bin/hipcc --offload-arch=gfx940 -c tiny.hip
  assert_archs tiny.o gfx942
  assert_equal "$(wc -l <"$HIPSHIM_LOG")" 1
}

@test "tools: where no rule fires, hipcc's object is the same as without the shim" {
  for toolchain in debian12 opt19; do
    use_toolchain $toolchain
    bare hipcc --offload-arch=gfx90a -c tiny.hip
    mv tiny.o bare.o
    shimmed hipcc --offload-arch=gfx90a -c tiny.hip
    assert_nothing_logged
    cmp bare.o tiny.o
  done
}

@test "tools: host compilers are the shim with --overlay, and not with PATH alone" {
  top=$(overlay_top)
  for compiler in cc c++ gcc g++ g++-12; do
    assert_same_file "$(with_overlay sh -c "command -v $compiler")" "$top/bin/hipcc"
    assert_equal "$(with_path sh -c "command -v $compiler")" "/usr/bin/$compiler"
  done
}

@test "tools: a build with nothing to do with HIP comes out byte for byte the same" {
  write library.c '#include <string.h>' 'size_t length(const char *text) { return strlen(text); }'
  fixture main.cpp
  write CMakeLists.txt 'cmake_minimum_required(VERSION 3.21)' 'project(host C CXX)' \
    'add_library(length SHARED library.c)' 'add_executable(app main.cpp)' 'target_link_libraries(app length)'
  export HIPSHIM_ARCH=gfx90a CFLAGS='-g -fstack-protector-strong' CXXFLAGS=-g LDFLAGS=-fuse-ld=lld
  for compilers in 'CC=cc CXX=c++' 'CC=clang CXX=clang++'; do
    for how in bare shimmed; do
      $how sh -c "$compilers cmake -S . -B build -G Ninja && ninja -C build"
      cat build/{app,liblength.so} >$how
      rm -r build
    done
    cmp bare shimmed
  done
  assert_equal "$(fired_rules)" cmake-launcher
}

@test "tools: CC='hipshim exec hipcc' needs no other set-up" {
  write Makefile 'tiny.o: tiny.hip ; $(CC) -c $<'
  HIPSHIM_ARCH=gfx90a make CC='hipshim exec hipcc'
  assert_archs tiny.o gfx90a
  assert_logged_once hipcc
  rm tiny.o "$HIPSHIM_LOG"
  HIPSHIM_ARCH=gfx1030 shimmed make CC='hipshim exec hipcc'
  assert_archs tiny.o gfx1030
  assert_logged_once hipcc
}

@test "tools: CC=hipcc pip install works with the flags that Python adds" {
  fixture python_extension
  export HIPSHIM_ARCH=gfx90a CC=hipcc CXX=hipcc
  install=(python3 -m pip install --no-build-isolation --no-index --target site ./python_extension)
  fails_bare 'error in backend' "${install[@]}"
  rm -r python_extension/build
  shimmed "${install[@]}"
  assert_archs site/demo.*.so gfx90a
  assert_has site/demo.*.so __stack_chk_fail
  assert_equal "$(PYTHONPATH=site python3 -c 'import demo; print(demo.__name__)')" demo
}
