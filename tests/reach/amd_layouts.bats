# The ways in, on toolchains that are laid out as AMD's packages are.
# shellcheck disable=SC2016 # make, CMake and the inner shells expand the variables
load ../helper

setup() {
  start_in_sandbox
  use_toolchain amd
  fixture tiny.hip main.cpp
}

attached() { use_private_copy && hipshim_in_toolchain attach >/dev/null && bare "$@"; }

# Prints the root as PyTorch looks it up.
write_pytorch_lookup() {
  write root.py 'import importlib.util, os, shutil' 'package = importlib.util.find_spec("_rocm_sdk_core")' \
    'hipcc = shutil.which("hipcc")' \
    'print(os.getenv("ROCM_HOME") or os.getenv("ROCM_PATH") or (package and os.path.dirname(package.origin))' \
    '      or (hipcc and os.path.dirname(os.path.dirname(os.path.realpath(hipcc)))) or "/opt/rocm")'
}

# tvm_linker LLVM_MAJOR: the linker that a TVM of that LLVM takes under `run`.
tvm_linker() { shimmed bash -c 'PATH=/bin:$PATH type -P "ld.lld-$0.0" "ld.lld-$0" ld.lld' "$1" | sed -n 1p; }

@test "AMD's layouts: each way in cures hipcc and amdclang++, and changes no object that needs no cure" {
  for toolchain in amd amd-core; do
    use_toolchain $toolchain
    build=(sh -ec 'for tool in hipcc amdclang++; do
      $tool --offload-arch=gfx908 -nogpuinc -c tiny.hip -o $tool.o
      HIPSHIM_ARCH=gfx90a $tool -nogpuinc -c tiny.hip -o $tool-filled.o; done')
    bare "${build[@]}"
    assert_archs amdclang++-filled.o gfx906
    cat {hipcc,amdclang++}.o >bare
    for way in shimmed with_path attached; do
      rm ./*.o
      $way "${build[@]}"
      cat {hipcc,amdclang++}.o | cmp bare -
      for tool in hipcc amdclang++; do assert_archs $tool-filled.o gfx90a; done
    done
  done
}

@test "AMD's layouts: under run a host project finds no clang, lld or LLVM tool, even if ROCm has no hipcc" {
  write Makefile 'CXX := $(shell command -v clang++ || echo g++)' \
    'app: ; $(CXX) $(if $(shell command -v ld.lld lld),-fuse-ld=lld) main.cpp -o $@'
  bare make
  mv app bare
  use_private_copy
  for _ in 'with hipcc' 'without'; do
    run -1 shimmed bash -c 'type -P clang clang++ ld.lld lld llvm-ar'
    assert_output ''
    shimmed make -B
    cmp bare app
    rm -f "$OPT"/{.,rocm}/bin/{hipcc,hipconfig}
  done
  HIPSHIM_ARCH=gfx90a shimmed sh -c 'hipcc -nogpuinc -c tiny.hip && /opt/rocm/bin/hipcc -nogpuinc -c tiny.hip'
  assert_archs tiny.o gfx90a
}

@test "lld-on-path: TVM finds ROCm's lld and is cured, and an lld of its own release still wins" {
  run -1 bare bash -c 'PATH=/bin:$PATH type -P ld.lld-19.0 ld.lld-19 ld.lld'
  write k.ll '@__oclc_ABI_version = external hidden addrspace(4) constant i32' \
    'define amdgpu_kernel void @k(ptr addrspace(1) %out) {' '%v = load i32, ptr addrspace(4) @__oclc_ABI_version' \
    'store i32 %v, ptr addrspace(1) %out' 'ret void }'
  llc-19 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -filetype=obj k.ll -o k.o
  shimmed "$(tvm_linker 19)" --no-undefined -shared k.o -o k.co
  assert_constant k.co __oclc_ABI_version 500
  write own/ld.lld-15 '#!/bin/sh' 'echo own' && chmod +x own/ld.lld-15
  PATH=$PATH:$PWD/own
  assert_equal "$(shimmed "$(tvm_linker 15)" --version)" own
}

@test "AMD's layouts: doctor sees each client reach the shim under run" {
  HIPSHIM_ARCH=gfx1399 run -1 shimmed hipshim doctor --json # an arch that ends the trial at once
  assert_json '[.clients[] | select(.reaches_shim).name]' '["PyTorch","CuPy","TVM","CMake","spelled-out path"]'
}

@test "AMD's layouts: under run PyTorch's lookup and a Makefile's default give the same root, to the letter" {
  write_pytorch_lookup
  write Makefile 'ROCM_PATH ?= /opt/rocm' 'ROCM_HOME ?= /opt/rocm' 'all: ; @echo $(ROCM_PATH) $(ROCM_HOME)'
  python3 -m venv --without-pip venv
  site=$(echo venv/lib/python3*/site-packages)
  write "$site/_rocm_sdk_core/__init__.py"
  ask='python3 root.py && venv/bin/python root.py && make'
  for toolchain in amd amd-core; do
    use_toolchain $toolchain
    real=$(bare realpath /opt/rocm/bin/..)
    for setting in NOTHING= PATH=/usr/bin ROCM_PATH=/opt/rocm ROCM_{PATH,HOME}="$real"; do
      assert_equal "$(bare env "$setting" "$TEST_PREFIX/bin/hipshim" run -- sh -c "$ask")" \
        "$(bare env "$setting" sh -c "$ask")"
    done
  done
}

@test "AMD's layouts: under run find_package(hip) finds /opt/rocm, and keeps it where the project falls back on it" {
  write CMakeLists.txt 'cmake_minimum_required(VERSION 3.21)' 'project(p NONE)' 'find_package(hip REQUIRED ${WHERE})'
  for toolchain in amd amd-core; do
    use_toolchain $toolchain
    fails_bare hip-config.cmake cmake -B "$toolchain-bare"
    shimmed cmake -B "$toolchain"
    ROCM_PATH=$(bare realpath /opt/rocm/bin/..) shimmed cmake -B "$toolchain-own" '-DWHERE=PATHS;/opt/rocm'
    for build in "$toolchain" "$toolchain-own"; do assert_has "$build/CMakeCache.txt" '^hip_DIR:PATH=/opt/rocm/lib/cmake/hip$'; done
  done
}

@test "AMD's layouts: CMake's HIP language gets the wanted archs from the real enumerator" {
  write CMakeLists.txt 'cmake_minimum_required(VERSION 3.21)' 'project(p HIP)' 'add_library(k SHARED tiny.hip)'
  HIPSHIM_ARCH=gfx908,gfx90a shimmed cmake -B build -G Ninja -DCMAKE_HIP_FLAGS=-nogpuinc
  bare cmake --build build
  assert_archs build/libk.so gfx908 gfx90a
}
