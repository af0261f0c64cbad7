# What nvcc makes of a command line. Nothing is compiled. The names and orders are those of NVIDIA's nvcc 13.0.
load ../helper

setup() {
  start_with_cuda
  TOOLKIT=$(toolkit)
}

@test "nvcc: a CUDA source goes to clang, and the others to the host's compilers" {
  run -0 steps -O2 -std=c++14 -DA=1,B -Ione,two -Xcompiler -fPIC,-ffast-math -lineinfo -c src/k.cu h.cpp c.c x.o
  assert_equal "${#lines[@]}" 3
  assert_line -n 0 --regexp '^[^ ]*clang\+\+.* -include TOP/include/cuda_runtime.h -std=c\+\+14 -fPIC -Xarch_host -ffast-math -O2 -DA=1 -DB -Ione -Itwo .*-ITOP/include '
  assert_line -n 0 --partial '-Xarch_device -O3 -c -x hip src/k.cu -o k.o --offload-arch=gfx90a'
  assert_line -n 1 --regexp '^g\+\+ -std=c\+\+14 -fPIC -ffast-math -O2 -DA=1 -DB -Ione -Itwo -ITOP/include -D__NVCC__ .* -c -x c\+\+ h.cpp -o h.o$'
  assert_line -n 2 --regexp '^gcc -fPIC -ffast-math -O2 -DA=1 .* -c -x c c.c -o c.o$'
  run -0 steps -c h.cpp -x cu -odir out
  assert_output --partial '-x hip h.cpp -o out/h.o'
}

@test "nvcc: a link has the libraries after the objects, and is the host compiler's" {
  run -0 steps -lm,z -Xlinker -rpath,/a -ccbin /opt/bin/gcc-12 -shared -use_fast_math x.o h.cpp y.a
  assert_line -n 1 '/opt/bin/g++-12 -shared -Wl,--start-group x.o TMP/1_h.o y.a -lm -lz -Wl,-rpath -Wl,/a -LTOP/lib64 -lcudadevrt -lcudart_static -lrt -lpthread -ldl -Wl,--end-group -o a.out'
  run -0 steps -cudart=none -run -run-args a,b x.o
  assert_output $'g++ -Wl,--start-group x.o -LTOP/lib64 -Wl,--end-group -o a.out\n./a.out a b'
  run -0 steps -lib x.o
  assert_output 'ar cr a.a x.o'
  run -0 steps -dlink x.o
  assert_output 'gcc -c -x c /dev/null -o a_dlink.o'
  assert_equal "$(ls "$TMPDIR")" ''
}

@test "nvcc: flags that change numbers keep their meaning" {
  run -0 steps -c k.cu --use_fast_math -fmad=true -Xptxas -v,--fmad=false -default-stream per-thread
  assert_output --regexp ' -fgpu-flush-denormals-to-zero -fno-hip-fp32-correctly-rounded-divide-sqrt .*-Xarch_device -ffp-contract=off '
  assert_output --regexp ' -fgpu-default-stream=per-thread .*-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1 '
  refute_output --regexp 'fast-math|#\$'
  run -0 steps -c k.cu --use_fast_math -ftz=false -prec-div=true
  refute_output --regexp 'denormals|divide-sqrt| -O[0-9].* -O'
  run -0 steps -c k.cu -G -O3
  assert_output --regexp ' -D__CUDACC_DEBUG__ -g .*-Xarch_device -O0'
}

@test "nvcc: forwarded flags are the host's, and follow those of -Xcompiler" {
  run -0 steps -c k.cu -forward-unknown-to-host-compiler -ffast-math -ffp-contract=off -Xcompiler=-fno-fast-math \
    -Xarch_device -fno-signed-zeros
  assert_output --partial '.h -Xarch_host -fno-fast-math -Xarch_host -ffast-math -Xarch_host -ffp-contract=off -Xarch_device -fno-signed-zeros '
  run -0 steps -c h.cpp -O2 -DA=2 -isystem one --compiler-options -Ofast,-DA=1,-isystem,two,-std=c++14 -std c++20
  assert_output --partial 'g++ -std=c++20 -DA=1 -isystem two -std=c++14 -O2 -DA=2 -isystem one '
}

@test "nvcc: -arch and -gencode choose __CUDA_ARCH__, and never a GPU" {
  local row
  for row in '800' '750 -arch=sm_75' '800 -arch sm_90a' '800 -arch=native' \
    '700 -gencode arch=compute_60,code=sm_60 --generate-code=arch=compute_70,code=[compute_70,sm_70]' \
    '800 -gencode=arch=compute_86,code=sm_86 -gencode=arch=compute_75,code=sm_75'; do
    read -ra words <<<"$row"
    HIPSHIM_ARCH=gfx908,gfx1030 run -0 steps "${words[@]:1}" -c k.cu
    assert_output --regexp "-DHIPSHIM_CUDA_ARCH=${words[0]} .* --offload-arch=gfx908 --offload-arch=gfx1030$"
    refute_output --regexp 'sm_|compute_'
  done
}

@test "nvcc: dependency files, options files and the variables of flags" {
  write one.txt $'-DFILE="a b"\r' '--options-file two.txt'
  write two.txt '-MMD -o out/q.o'
  NVCC_PREPEND_FLAGS='-DFIRST -o lost.o' NVCC_APPEND_FLAGS=-DLAST run -0 steps -optf=one.txt -c h.cpp
  assert_output --regexp "^g\+\+ -DFIRST '-DFILE=a b' -DLAST .* -MMD -MQ out/q.o -MF out/q.d -c -x c\+\+ h.cpp -o out/q.o$"
  write src/h.cpp '#include "h.h"'
  write src/h.h
  run -0 with_cuda nvcc -MM -odir out src/h.cpp
  assert_output 'out/h.o: src/h.cpp src/h.h'
}

@test "nvcc: mistakes are fatal" {
  local row
  write loop.txt '-optf loop.txt'
  for row in '|No input files' "k.xyz|what to do with 'k.xyz'" '-c a.cu b.cu -o x.o|A single input file' \
    "-arch=sm_8 k.cu|architecture 'sm_8'" "k.cu -o|expected after '-o'" "-rdc=yes k.cu|'yes' is not defined" \
    "-optf none.txt|open options file 'none.txt'" '-optf loop.txt|names itself' '--optix-ir k.cu|has no --optix-ir'; do
    read -ra words <<<"${row%|*}"
    run -1 bare "$TOOLKIT/bin/nvcc" "${words[@]}"
    assert_output --regexp "^nvcc fatal   : .*${row#*|}"
  done
  [[ ! -e /dev/kfd ]] || skip 'this machine has an AMD GPU'
  HIPSHIM_ARCH='' run -1 bare "$TOOLKIT/bin/nvcc" -c k.cu
  assert_output --partial 'No AMD GPU was found to build for'
}

@test "nvcc: says what it is" {
  run -0 with_cuda nvcc --version
  assert_line -n 0 --regexp '^nvcc: NVIDIA \(R\) Cuda compiler driver.*hipshim'
  assert_line -n 3 'Cuda compilation tools, release 12.4, V12.4.131'
  run -0 with_cuda nvcc --list-gpu-code
  assert_line sm_80
}

@test "--cuda: keeps another toolkit out of the build, and changes nothing without the flag" {
  mkdir -p other/nvvm other/lib64
  write other/bin/nvcc '#!/bin/sh' 'echo the other nvcc'
  write other/include/cuda_runtime.h '#error the other header'
  chmod +x other/bin/nvcc
  export CUDA_HOME=$PWD/other MY_NVCC=$PWD/other/bin/nvcc CPATH=/a:$PWD/other/include LIBRARY_PATH=$PWD/other/lib64/stubs
  run -0 shimmed sh -c "$MY_NVCC; printenv CUDA_HOME; printenv CUDACXX || true"
  assert_output "the other nvcc"$'\n'"$PWD/other"
  run -0 with_cuda printenv CUDA_HOME MY_NVCC CPATH LIBRARY_PATH
  assert_output "$(printf '%s\n' "$TOOLKIT" "$TOOLKIT/bin/nvcc" "$TOOLKIT/include:/a" "$TOOLKIT/lib64")"
  run -0 with_cuda sh -c "$MY_NVCC --version"
  assert_output --partial hipshim
  run -0 steps -I"$PWD/other/include" -L "$PWD/other/bin/../lib64" h.cpp
  refute_output --partial other
  write c.c '#include <cuda_runtime.h>' 'cudaStream_t stream;'
  with_cuda gcc -I"$PWD/other/include" -fsyntax-only c.c
  assert_fired cuda-toolkit
}

@test "--cuda: activating twice changes nothing, and a damaged toolkit is not used again" {
  assert_equal "$(with_cuda hipshim run --cuda -- printenv PATH LIBRARY_PATH)" "$(with_cuda printenv PATH LIBRARY_PATH)"
  export XDG_CACHE_HOME=$BATS_TEST_TMPDIR/cache
  first=$(toolkit)
  echo '#error changed' >>"$first/include/cuda.h"
  assert_equal "$(toolkit)" "$first-2"
}
