# shellcheck disable=SC2016 # the inner shells expand the variables
load ../helper

setup() {
  start_in_sandbox
  write a.hip '__attribute__((device)) int a;'
  write b.hip '__attribute__((device)) int b;'
  export HIP='clang++-19 -nogpuinc -nogpulib --cuda-device-only -c' HIPSHIM_ARCH=gfx90a
}

checked() { hipshim run --check -- sh -ec "$1"; }

@test "run --check: it counts calls that a rule changed, and calls that none did" {
  run -0 checked '$HIP a.hip; $HIP --offload-arch=gfx90a --offload-arch=gfx908 b.hip'
  assert_output 'hipshim: check passed: compiled 2 device sources for gfx90a, gfx908'
  assert_equal "$(find "$TMPDIR" -name 'hipshim-check*')" ''
}

@test "run --check: host code, syntax checks and configure probes are not device code" {
  write k.c 'int k;'
  cp a.hip conftest.hip
  run -1 checked 'cc -c k.c; $HIP -fsyntax-only a.hip; $HIP --cuda-host-only a.hip; $HIP conftest.hip'
  assert_line 'hipshim: check failed: the build compiled no device code'
}

@test "run --check: it names a source that lacks a wanted arch" {
  run -1 checked '$HIP a.hip; $HIP --offload-arch=gfx908 b.hip'
  assert_output "hipshim: check failed: no code for gfx90a in 1 of 2 device sources; the first is $PWD/b.hip"
  HIPSHIM_MODE=audit run -1 checked '$HIP a.hip'
  assert_output --partial 'no code for gfx90a'
}

@test "run --check: a source may be compiled once for each arch or feature" {
  HIPSHIM_ARCH=gfx908,gfx90a checked 'for arch in gfx908 gfx90a:xnack+ gfx90a:xnack-; do $HIP --offload-arch=$arch a.hip; done'
}

@test "run --check: a failed build keeps its status, and its input and output" {
  run -7 --separate-stderr checked 'cat; exit 7' <<<text
  assert_output text
  assert_equal "$stderr" 'hipshim: check failed: the build ended with status 7'
  HIPSHIM_MODE=off run -2 checked true
}
