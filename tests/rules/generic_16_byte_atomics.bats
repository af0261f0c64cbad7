load ../helper

setup() {
  start_in_sandbox
  export HIPSHIM_ENABLE=generic-16-byte-atomics
  fixture atomic_operations.hip
  DEVICE=(-nogpuinc -nogpulib -fuse-cuid=none --cuda-device-only)
}

use_clang() {
  if (($1 == 21)); then use_toolchain forky; else use_toolchain debian12; fi
}

# assert_takes_turns DISASSEMBLY KERNEL: a lane is picked by the execution mask and swaps the lock.
assert_takes_turns() {
  local code
  code=$(sed -n "/<$2>:/,/^$/p" "$1")
  for instruction in v_mbcnt_lo s_ff1\|s_ctz saveexec\|v_cmpx _atomic_swap s_sleep \
    '(global|flat)_(load|store)_(dwordx4|b128)' 'buffer_(wbinvl1|gl[01]_inv|inv)|global_inv'; do
    grep -qE "$instruction" <<<"$code" || fail "$2 lacks $instruction: $code"
  done
}

@test "generic-16-byte-atomics: every builtin compiles to a lock that lanes take in turn, on clang 15 to 22" {
  for version in 15 19 21 22; do
    use_clang $version
    local flags=("${DEVICE[@]}" -DWORD=__int128 -O2 -std=c++11 --no-gpu-bundle-output -c atomic_operations.hip)
    run bare "clang++-$version" --offload-arch=gfx90a -ferror-limit=1 "${flags[@]}" -o bare.co
    assert_failure
    assert_output --regexp 'undefined symbol: __atomic_|Watomic-alignment'
    for arch in gfx90a gfx1030; do
      with_clang $version --offload-arch=$arch "${flags[@]}" -o atomics.co
      llvm-objdump-22 -d atomics.co >atomics.txt
      while read -r kernel; do
        assert_takes_turns atomics.txt "$kernel"
      done < <(grep -oP '^KERNEL\(\K\w+' atomic_operations.hip)
      refute_regex "$(llvm-nm-22 -u atomics.co)" .
    done
  done
}

@test "generic-16-byte-atomics: the lock is released within the turn, and the object bypasses the scalar cache" {
  write one.hip 'extern "C" __attribute__((global)) void one(__int128 *__restrict p, __int128 *__restrict out) {' \
    '  *out = __atomic_load_n(p, __ATOMIC_RELAXED); }'
  for version in 15 19 21 22; do
    use_clang $version
    with_clang $version --offload-arch=gfx90a "${DEVICE[@]}" -O3 -S one.hip -o one.s
    # Each instruction with the loop depth of its block.
    kernel_code one.s one | awk '/^(\.LBB|; %bb)/ { depth = 0 } match($0, /Depth=[0-9]/) {
      depth = substr($0, RSTART + 6, 1) } /^\t[a-z]/ { print depth + 0, $1 }' >depths
    assert_has depths '^1 (global|flat)_load_dwordx[24]$'
    assert_has depths '^1 global_store_dword$'
    assert_has depths '^2 s_sleep$'
    refute_has depths '^0 global_(store_dword|atomic.*)$|^[12] s_load'
  done
}

@test "generic-16-byte-atomics: smaller sizes and host code compile exactly as before" {
  for version in 15 22; do
    for level in -O0 -O2; do
      local flags=(--offload-arch=gfx90a "${DEVICE[@]}" "$level" -DWORD=long -S atomic_operations.hip -o -)
      diff <(bare "clang++-$version" "${flags[@]}") <(with_clang $version "${flags[@]}")
    done
    write host.hip '__int128 get(__int128 *p) { return __atomic_load_n(p, __ATOMIC_SEQ_CST); }'
    flags=(--offload-arch=gfx90a -nogpuinc -nogpulib -fuse-cuid=none -w -c host.hip)
    bare "clang++-$version" "${flags[@]}" -o bare.o
    with_clang $version "${flags[@]}" -o shimmed.o
    diff <(objdump -dr bare.o | tail -n +4) <(objdump -dr shimmed.o | tail -n +4)
    assert_regex "$(nm shimmed.o)" 'U __atomic_load'
  done
  assert_fired generic-16-byte-atomics
}

@test "generic-16-byte-atomics: structs, templates, shared memory and the C++ library, through hipcc 5 and 7" {
  fixture atomic_spellings.hip
  for toolchain in debian12 forky; do
    use_toolchain $toolchain
    shimmed hipcc --offload-arch=gfx1030 -O0 -Wall -Wextra -Werror -Wno-unused-command-line-argument \
      --cuda-device-only -c atomic_spellings.hip -o spellings.co
    assert_has spellings.co lock_for
  done
}

@test "generic-16-byte-atomics: relocatable device code shares one table of locks" {
  use_toolchain forky
  for name in a b; do
    write $name.hip '#include <hip/hip_runtime_api.h>' \
      "__global__ void $name(__int128 *p) { __atomic_fetch_add(p, 1, __ATOMIC_RELAXED); }"
  done
  shimmed hipcc --offload-arch=gfx90a -fgpu-rdc -fPIC -shared -save-temps a.hip b.hip -o both.so
  assert_equal "$(llvm-nm-22 ./*.out-*gfx90a | grep -c ' [bBVv] .*lock_for.*locks')" 1
}

@test "generic-16-byte-atomics: ThreadSanitizer finds no race on host threads, and finds one without the lock" {
  fixture locked_atomics.cpp
  # The vptr check opens a pipe in each new thread, which ThreadSanitizer sometimes reports as a race.
  clang++-19 -std=c++20 -O1 -g -fsanitize=thread,undefined -fno-sanitize=vptr -fno-sanitize-recover=all \
    -Wall -Wextra -Werror -I"$TEST_PREFIX/share/hipshim/include" locked_atomics.cpp -o locked
  run ./locked
  assert_success
  assert_output '900 rounds'
  run ./locked unlocked
  assert_failure
  assert_output --partial 'ThreadSanitizer: data race'
}

@test "generic-16-byte-atomics: not by default, for a host compile, or a second time" {
  fixture main.cpp
  touch own.h
  HIPSHIM_ENABLE='' leaves_alone any hipcc --offload-arch=gfx90a -c atomic_operations.hip
  leaves_alone any clang++-19 -c main.cpp
  settles hipcc --offload-arch=gfx90a -include own.h -c atomic_operations.hip
}
