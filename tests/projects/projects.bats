# Three source packages from PyPI, each with another build system, set up so that they need no cure.
# shellcheck disable=SC2016 # the inner shells expand the variables
load ../helper
load compare

# attach comes last, because it stays in effect.
read -ra ALL_WAYS <<<"${WAYS:-run audit off path attach}"
SLICE_WAYS=(run path attach)

setup() {
  start_in_sandbox
  export ROCM_HOME=/opt/rocm ROCM_PATH=/opt/rocm
}

use_llama() {
  local libraries=$PWD/packages name
  use_toolchain rocm72
  use_venv llama-source
  unpack_source_package llama_cpp_python 0.3.38
  # The toolchain has the libraries in AMD's layout, and Debian's CMake packages would look for them in /usr.
  for name in hipblas rocblas; do
    write "$libraries/$name-config.cmake" "add_library(roc::$name SHARED IMPORTED)" \
      "set_target_properties(roc::$name PROPERTIES IMPORTED_LOCATION /opt/rocm/lib/lib$name.so" \
      '  INTERFACE_INCLUDE_DIRECTORIES /opt/rocm/include)'
  done
  export KEEP_DISTRO_HEADERS=1
  # The optimizer and the flash attention kernels would treble the time.
  CONFIGURE=(cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=None -DGGML_HIP=ON -DGGML_{NATIVE,CCACHE,CUDA_FA}"=OFF"
    -DLLAMA_{CURL,BUILD_{APP,COMMON,TESTS,TOOLS,EXAMPLES}}"=OFF"
    -DCMAKE_HIP_ARCHITECTURES=gfx90a -DCMAKE_INSTALL_PREFIX=/usr/local -D{hipblas,rocblas}_DIR="$libraries")
  LLAMA=llama_cpp_python-0.3.38/vendor/llama.cpp
}

build_llama() { by "$1" "${CONFIGURE[@]}" && by "$1" sh -c 'ninja -C build && DESTDIR=$PWD/installed ninja -C build install'; }

build_llama_slice() {
  by "$1" "${CONFIGURE[@]}" &&
    by "$1" ninja -C build ggml/src/ggml-hip/CMakeFiles/ggml-hip.dir/__/ggml-cuda/arange.cu.o \
      ggml/src/CMakeFiles/ggml-base.dir/ggml-alloc.c.o
}

LLAMA_PRODUCTS='tree/(build/ggml/.*\.o|build/src/.*\.o|installed/.*)'
LLAMA_BUILD_FILES='tree/build/(.*\.ninja|.*cmake_install.cmake|.*-config.cmake|.*\.pc)'

@test "whole: llama.cpp's HIP back end, by CMake" {
  use_llama
  compare_ways "$LLAMA" build_llama "$LLAMA_PRODUCTS" "$LLAMA_BUILD_FILES" "${ALL_WAYS[@]}"
}

# Without the optimizer, no pass would be cached.
@test "whole: llama.cpp in fast mode, with an empty cache and with a full one" {
  use_llama
  CONFIGURE+=(-DCMAKE_HIP_FLAGS=-O1)
  compare_ways "$LLAMA" build_llama "$LLAMA_PRODUCTS" "$LLAMA_BUILD_FILES" fast-cold fast-warm
  (($(cached_results)))
}

@test "slice: llama.cpp is configured, and compiles one HIP and one C file" {
  use_llama
  compare_ways "$LLAMA" build_llama_slice "$LLAMA_PRODUCTS" "$LLAMA_BUILD_FILES" "${SLICE_WAYS[@]}"
  assert_archs tree/build/ggml/src/ggml-hip/CMakeFiles/ggml-hip.dir/__/ggml-cuda/arange.cu.o gfx90a
}

use_cupy() {
  use_toolchain rocm72
  use_venv cupy14-source
  CUPY_INSTALL_USE_STUB=1 unpack_source_package cupy 14.2.0
  use_sid_packages cupy14-source
  CPATH=/opt/usr/include:/opt/usr/include/$(readlink "$TOOLCHAINS/sid/usr/bin/python3")
  export CPATH CUPY_INSTALL_USE_HIP=1 HCC_AMDGPU_TARGET=gfx90a CFLAGS='-O0 -g0' CXXFLAGS='-O0 -g0'
}

# Under Python 3.14 each of Cython's processes runs the main script again, so that must not be setup.py.
build_cupy() {
  by "$1" python3 -c 'exec(open("setup.py").read(), {"__file__": "setup.py"})' \
    build --build-base build --build-lib installed
}

build_cupy_slice() {
  by "$1" python3 -c 'import setuptools, runpy; runpy.run_path("cupy_device_source.py")' kernel.hip kernel.o >commands.txt
}

@test "whole: CuPy, by setuptools and its own hipcc step" {
  use_cupy
  compare_ways cupy-14.2.0 build_cupy 'tree/(build/.*\.o|installed/.*\.(so|py))' 'tree/cupy.*\.cpp' "${ALL_WAYS[@]}"
}

@test "slice: CuPy finds ROCm, and its hipcc step compiles one small kernel" {
  use_cupy
  cp "$TOP"/tests/{clients/fixtures/cupy_device_source.py,fixtures/kernel.hip} cupy-14.2.0
  compare_ways cupy-14.2.0 build_cupy_slice 'tree/kernel.o' 'tree/commands.txt' "${SLICE_WAYS[@]}"
  assert_archs tree/kernel.o gfx90a
}

use_torch_scatter() {
  use_conda_env torch
  unpack_source_package torch_scatter 2.1.2
  use_toolchain opt19
  use_rocthrust
  CPLUS_INCLUDE_PATH=$PWD/tree/torch-hip-headers:$CPLUS_INCLUDE_PATH
  cp "$TOP/tests/clients/fixtures/rocm_torch.py" torch_scatter-2.1.2
  empty_library stand-ins libc10_hip.so libtorch_hip.so
  export LIBRARY_PATH=$PWD/stand-ins FORCE_ONLY_CUDA=1 PYTORCH_ROCM_ARCH=gfx90a
  # These two do not compile without a cure.
  rm torch_scatter-2.1.2/csrc/segment_{coo,csr}.cpp
  SETUP=("$PYTHON" -c 'import rocm_torch, runpy; runpy.run_path("setup.py", run_name="__main__")'
    build_ext --build-temp build --build-lib installed)
}

build_torch_scatter() { by "$1" "${SETUP[@]}"; }

TORCH_PRODUCTS='tree/(build/.*\.o|installed/.*)'

@test "whole: torch-scatter, by PyTorch's cpp_extension" {
  use_torch_scatter
  compare_ways torch_scatter-2.1.2 build_torch_scatter "$TORCH_PRODUCTS" 'tree/csrc/hip/.*' "${ALL_WAYS[@]}"
}

# Any file that includes PyTorch's headers takes most of a minute.
@test "slice: torch-scatter's setup.py builds one extension, with a small kernel in place of its sources" {
  use_torch_scatter
  sources=torch_scatter-2.1.2/csrc
  rm $sources/version.cpp
  truncate -s 0 $sources/{scatter.cpp,cpu/scatter_cpu.cpp}
  write $sources/cuda/scatter_cuda.cu '#include <cuda_runtime.h>' '__global__ void one(int *x) { *x = 1; }'
  compare_ways torch_scatter-2.1.2 build_torch_scatter "$TORCH_PRODUCTS" 'tree/csrc/hip/.*' run attach
  assert_archs tree/installed/torch_scatter/_scatter_cuda*.so gfx90a
}
