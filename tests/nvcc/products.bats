load ../helper

setup() {
  start_with_cuda
  cp "$TOP"/tests/fixtures/cuda_project/* .
}

@test "nvcc: links device code by itself, from a library, and not a second time" {
  with_cuda nvcc -dc kernel.cu twice.cu main.cpp
  with_cuda nvcc -lib kernel.o twice.o -o libkernels.a
  with_cuda nvcc -lkernels -L. main.o -o implicit
  assert_cuda_product implicit
  with_cuda nvcc -dlink kernel.o twice.o
  run -0 with_cuda nvcc -v main.o kernel.o twice.o a_dlink.o -o explicit
  refute_output --regexp 'hip-link|warning'
  assert_cuda_product explicit
}

@test "nvcc: --cubin gives a code object, and ccache does not serve it for another GPU" {
  with_cuda nvcc --cubin twice.cu
  assert_archs twice.cubin gfx90a
  with_cuda ccache nvcc -c whole.cu
  HIPSHIM_ARCH=gfx908 with_cuda ccache nvcc -c whole.cu
  assert_archs whole.o gfx908
}

@test "nvcc: -dc names the line of inline PTX" {
  write ptx.cu '__global__ void k(unsigned *lane) {' 'asm("mov.u32 %0, %%laneid;" : "=r"(*lane)); }'
  run -1 with_cuda nvcc -dc ptx.cu
  assert_output --regexp 'ptx.cu:2:[0-9]+: error: invalid instruction'
}

@test "NVML: a GPU's clocks are those that the kernel's driver reports" {
  need_mounts
  write clock.c '#include <nvml.h>' 'int main(int count, char **words) { nvmlDevice_t gpu; unsigned mhz = 0;' \
    'nvmlReturn_t result = nvmlInit() ?: nvmlDeviceGetHandleByPciBusId(words[1], &gpu)' \
    '  ?: nvmlDeviceGetClockInfo(gpu, count > 2 ? NVML_CLOCK_SM : NVML_CLOCK_MEM, &mhz);' \
    'printf("%u", mhz); return result; }'
  with_cuda nvcc clock.c -lnvidia-ml -o clock
  mkdir bus
  mount_over /sys/bus bus
  run -9 bare ./clock 0001:c3:00.0
  write bus/pci/drivers/amdgpu/0001:c3:00.0/vendor 0x1002
  write bus/pci/drivers/amdgpu/0001:c3:00.0/hwmon/hwmon4/freq2_input 1300000000
  run -0 bare ./clock 00000001:C3:00.0
  assert_output 1300
  run -3 bare ./clock 0001:c3:00.0 sm
  run -6 bare ./clock 0000:c3:00.0
  run -2 bare ./clock c3
}

@test "nvcc: -G builds a block-wide vote, and --check and --fast see the compile" {
  write k.cu '__global__ void k(int *p) { *p = __syncthreads_or(p[threadIdx.x]); }'
  run -0 bare hipshim run --cuda --fast --check -- nvcc -G -c k.cu
  assert_output --partial 'check passed: compiled 1 device source for gfx90a'
  assert_archs k.o gfx90a
}

@test "nvcc: the dependencies have a header that only device code includes" {
  write k.cu '#include "both.h"' '#ifdef __CUDA_ARCH__' '#include "device only.h"' '#endif'
  touch both.h 'device only.h'
  with_cuda nvcc -MMD -c k.cu
  write Makefile 'k.o: ; false' 'include k.d'
  run -0 make -q
  run -1 make -q -W both.h
  run -1 make -q -W 'device only.h'
}

@test "cuda-openmp: each thread of a .cu file has its own number, whoever links" {
  write sum.cu 'extern "C" int omp_get_thread_num();' 'int main() { int sum = 0;' \
    '#pragma omp parallel num_threads(4) reduction(+ : sum)' 'sum += omp_get_thread_num();' 'return sum; }'
  # Debian has the library of one LLVM at a time, and it need not be that of ROCm's clang.
  ln -s /usr/lib/*-linux-gnu/libomp.so.5 libomp.so
  with_cuda nvcc -Xcompiler -fopenmp -c sum.cu
  bare g++ sum.o -lgomp -L. -lomp -lamdhip64 -o mixed
  run -0 ./mixed
  with_cuda nvcc sum.o -L. -lgomp -o by_nvcc
  run -6 ./by_nvcc
  with_cuda g++ -fopenmp sum.o -L. -lcudart -o by_gcc
  run -6 ./by_gcc
}

@test "doctor --cuda: builds a program with nvcc" {
  run --separate-stderr bare hipshim doctor --cuda --json
  assert_equal "$(jq -r .toolchain.cuda.version <<<"$output")" 12.4
  assert_equal "$(jq -c '[.problems[].message | select(test("CUDA"))]' <<<"$output")" '[]'
}
