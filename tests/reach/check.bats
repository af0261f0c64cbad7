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
  assert_line --regexp '^hipshim: check failed: the build compiled no device code; .*--assume-gpu.*--cuda'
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

# stale_objects: b.o is from before gfx908 was wanted, and main.o needs only a.o.
stale_objects() {
  for name in a b; do write $name.hip "__attribute__((device)) int on_gpu_$name;" "extern \"C\" int $name() { return 0; }"; done
  write main.c 'int a(void);' 'int main(void) { return a(); }'
  export HIP="clang++-19 -nogpuinc -nogpulib -fPIC -c"
  checked '$HIP b.hip; cc -fPIC -c main.c'
  export HIPSHIM_ARCH=gfx90a,gfx908
}

@test "run --check: a stale object fails a link, whichever way it gets there" {
  stale_objects
  run -1 checked '$HIP a.hip; cc -shared a.o b.o -o lib.so; rm lib.so'
  assert_output "hipshim: check failed: no code for gfx908 in $PWD/b.o, which has device code for gfx90a only; is it left from an earlier build?"
  write script 'INPUT(b.o)'
  ar rc libb.a b.o
  for link in 'hipcc a.o b.o' 'ld.lld-19 a.o b.o' 'cc a.o -Wl,--whole-archive libb.a -Wl,--no-whole-archive' 'cc a.o script'; do
    run -1 checked "$link -shared -o lib.so"
    assert_output --partial 'no code for gfx908'
  done
  run -0 checked 'cc -shared a.o -o lib.so'
  assert_output 'hipshim: check passed: linked device code for gfx908, gfx90a'
}

@test "run --check: of an archive it judges the members that a link takes, or all if the build made it" {
  stale_objects
  run -1 checked '$HIP a.hip; mkdir lib; ar rc lib/libk.a a.o b.o'
  assert_output --partial "no code for gfx908 in $PWD/lib/libk.a(b.o)"
  checked '$HIP a.hip; cc -shared main.o -Llib -lk -o lib.so'
  write needs_b.c 'int b(void);' 'int f(void) { return b(); }'
  cc -fPIC -c needs_b.c
  run -1 checked 'cc -shared needs_b.o -Llib -lk -o lib.so; rm lib.so'
  assert_output --partial "no code for gfx908 in $PWD/lib/libk.a"
}

@test "run --check: a library for each arch passes" {
  stale_objects
  checked 'for arch in gfx908 gfx90a; do $HIP --offload-arch=$arch a.hip; cc -shared a.o -o $arch.so; done'
}

@test "run --check: a loop over the archs that overwrites its library or its object fails" {
  stale_objects
  run -1 checked 'for arch in gfx908 gfx90a; do $HIP --offload-arch=$arch a.hip; cc -shared a.o -o lib.so; done'
  assert_output --partial "no code for gfx908 in $PWD/lib.so, which a later link overwrote"
  run -1 checked 'for arch in gfx908 gfx90a; do $HIP --offload-arch=$arch a.hip; done; cc -shared a.o -o lib.so'
  assert_output --partial 'no code for gfx908 in anything that the build linked'
}

@test "run --check: a kernel that only the host has fails" {
  write k.hip '#include <hip/hip_runtime.h>' '#if BOTH || !__HIP_DEVICE_COMPILE__' '__global__ void lost() {}' '#endif' \
    '__global__ void kept() {}'
  run -1 checked 'hipcc -fPIC -shared k.hip -o lib.so'
  assert_output --partial "$PWD/lib.so: gfx90a: the host registers the kernel _Z4lostv"
  checked 'hipcc -DBOTH -fPIC -shared k.hip -o lib.so'
}

@test "run --check: the wanted archs are those of a target list, where there is one" {
  unset HIPSHIM_ARCH
  pretend_gpus 90010
  write targets gfx908
  ROCM_TARGET_LST=$PWD/targets run -0 checked 'hipcc -nogpuinc -c a.hip'
  assert_output 'hipshim: check passed: compiled 1 device source for gfx908'
}
