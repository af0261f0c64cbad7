load ../helper

GPU=(--target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -O2)

setup() {
  start_in_sandbox
  write store.cl 'kernel void store(global int *p) { *p = 1; }'
}

linker_for() { record_of "$@" | jq -r '.changes[] | select(.action == "tool") | .new' | xargs -r realpath; }

hide() {
  touch absent
  for program; do mount_over "$program" absent; done
}

@test "lld-too-old: a code object of a later version, by each name of lld" {
  clang-22 "${GPU[@]}" -c store.cl
  for linker in ld.lld ld.lld-15 'lld -flavor gnu'; do
    # shellcheck disable=SC2086 # it may be several words
    cures_by by_path lld-too-old 'unknown abi version' $linker -shared store.o -o store.co
    assert_equal "$(code_object_version store.co)" 6
  done
}

@test "lld-too-old: the oldest that fits is taken, for objects, archives and bitcode" {
  clang-22 "${GPU[@]}" -mcode-object-version=5 -c store.cl
  ar rc libstore.a store.o
  assert_equal "$(linker_for ld.lld -shared --whole-archive -L. -lstore)" /usr/lib/llvm-15/bin/lld
  clang-19 "${GPU[@]}" -emit-llvm -c store.cl
  assert_equal "$(linker_for ld.lld -shared store.bc)" /usr/lib/llvm-19/bin/lld
  cures lld-too-old "Producer: 'LLVM19" ld.lld-15 -shared store.bc -o store.co
  assert_has store.co store.kd
}

@test "lld-too-old: clang 15 picks lld 14 for relocatable device code, whatever -B says" {
  rdc_objects --offload-arch=gfx90a
  for flag in -O2 -B/usr/bin; do
    cures lld-too-old 'Opaque pointers' hipcc $flag --offload-arch=gfx90a -fgpu-rdc caller.o callee.o host.o -o app
    assert_kernel_linked app gfx90a
  done
  settles hipcc --offload-arch=gfx90a -fgpu-rdc caller.o callee.o host.o
}

@test "lld-too-old: and for code object v5, even where its own lld is not installed" {
  fixture tiny.hip
  local build=(hipcc --offload-arch=gfx90a -mcode-object-version=5 -nogpuinc --genco -c tiny.hip)
  cures_by by_path lld-too-old 'unknown abi version' "${build[@]}" -o own.co
  assert_has own.co 'LLD 15'
  hide /usr/lib/llvm-15/bin/lld
  cures lld-too-old 'unknown abi version' "${build[@]}" -o other.co
  assert_has other.co 'LLD 19'
  settles "${build[@]}"
}

@test "lld-too-old: clang finds no lld at all" {
  fixture tiny.hip
  hide /usr/lib/llvm-{14,15}/bin/lld
  cures lld-too-old 'Executable "lld" doesn' hipcc --offload-arch=gfx90a -nogpuinc -c tiny.hip
  assert_archs tiny.o gfx90a
}

@test "lld-too-old: clang links for an amdgcn target" {
  cures_by launched lld-too-old 'unknown abi version' clang-15 "${GPU[@]}" -mcode-object-version=5 store.cl -o store.co
  assert_equal "$(code_object_version store.co)" 5
  clang-22 "${GPU[@]}" -c store.cl
  cures_by launched lld-too-old 'unknown abi version' clang-15 "${GPU[@]}" store.o -o store.co
  assert_equal "$(code_object_version store.co)" 6
}

@test "lld-too-old: with no fit one installed, the error stays" {
  clang-22 "${GPU[@]}" -c store.cl
  hide /usr/lib/llvm-{19,22}/bin/lld
  run shimmed ld.lld -shared store.o -o store.co
  assert_failure
  assert_output --partial 'unknown abi version'
  assert_nothing_logged
}

@test "lld-too-old: not where lld can do the link, and never for host code" {
  fixture tiny.hip
  clang-22 "${GPU[@]}" -mcode-object-version=4 -c store.cl
  leaves_alone any ld.lld -shared store.o
  clang-22 "${GPU[@]}" -c store.cl
  leaves_alone any ld.lld-19 -shared store.o
  write host.c 'int answer = 42;'
  clang-22 -flto -c host.c
  leaves_alone any ld.lld -shared host.o
  leaves_alone any hipcc --offload-arch=gfx90a -c tiny.hip
  leaves_alone any hipcc --offload-arch=gfx90a -fgpu-rdc -c tiny.hip
}
