# shellcheck disable=SC2016 # the activated shells expand the variables
load ../helper

setup() { start_with_caches; }

teardown() {
  stop_sccache
  [[ ! ${REDIS_PID:-} ]] || kill "$REDIS_PID"
}

# Activates this shell, so that what a test changes next comes after the activation. With an overlay, ccache
# stays in front of the shim and only the fingerprint protects it.
activate_and_fill_cache() {
  eval "$("$TEST_PREFIX/bin/hipshim" env --overlay)"
  assert_outcome miss ccache hipcc -c k.hip
  assert_outcome hit ccache hipcc -c k.hip
}

start_redis() {
  REDIS_PORT=$(free_port)
  redis-server --bind 127.0.0.1 --port "$REDIS_PORT" --save '' >redis.log 3>&- &
  REDIS_PID=$!
  await grep -q 'Ready to accept' redis.log
}

@test "launcher: it gets the real compiler and the final command" {
  for launcher in sccache distcc; do
    watch_tool $launcher
    HIPSHIM_LAUNCHER=$launcher shimmed hipcc -c k.hip
    assert_seen /usr/bin/hipcc -c k.hip --offload-arch=gfx90a
  done
  HIPSHIM_LAUNCHER='sccache --flag' shimmed cc -c k.c
  assert_seen --flag /usr/bin/cc -c k.c
  HIPSHIM_LAUNCHER='env TOKEN=secret' shimmed hipcc "${QUICK[@]}" k.hip
  assert_equal "$(tail -n 1 "$HIPSHIM_LOG" | jq -c .launcher)" '["env","TOKEN=***"]'
}

@test "launcher: it stays out of probes, and out of a shim that is off" {
  watch_tool sccache
  export HIPSHIM_LAUNCHER=sccache
  shimmed hipcc --version
  shimmed hipcc -E k.hip
  HIPSHIM_MODE=off shimmed hipcc --offload-arch=gfx90a -c k.hip
  assert [ ! -e seen ]
}

@test "launcher: one that is not there is the user's mistake" {
  HIPSHIM_LAUNCHER=no-such-cache run shimmed hipcc -c k.hip
  assert_failure 2
  assert_output "hipshim: HIPSHIM_LAUNCHER: cannot find the program 'no-such-cache'"
}

@test "launcher: distcc runs the cured command" {
  DISTCC_HOSTS=localhost DISTCC_VERBOSE=1 HIPSHIM_LAUNCHER=distcc run shimmed hipcc -c k.hip
  assert_output --regexp 'distcc.* /usr/bin/hipcc .*--offload-arch=gfx90a'
  assert_archs k.o gfx90a
}

@test "launcher: ccache behind the shim hits, with PATH alone, and follows a setting" {
  export HIPSHIM_LAUNCHER=ccache
  for toolchain in debian12 opt19; do
    use_toolchain $toolchain
    assert_outcome miss with_path hipcc -c k.hip
    assert_outcome hit with_path hipcc -c k.hip
    assert_archs k.o gfx90a
  done
  assert_outcome miss with_path env HIPSHIM_ARCH=gfx1030 hipcc -c k.hip
  assert_archs k.o gfx1030
  assert_outcome miss with_path env HIPCC_COMPILE_FLAGS_APPEND=-DNAME=appended hipcc -c k.hip
  assert_has k.o appended
  assert_equal "$(wc -l <"$HIPSHIM_LOG")" 6
}

@test "launcher: a cache is not put before a script that runs the compiler" {
  start_sccache
  write c++ '#!/bin/sh' 'exec hipcc --offload-arch=$MY_GPU "$@"' && chmod +x c++
  for launcher in ccache sccache; do
    for arch in gfx90a gfx1030; do
      MY_GPU=$arch HIPSHIM_LAUNCHER=$launcher shimmed ./c++ "${QUICK[@]}" k.cpp -o k.o
      assert_archs k.o $arch
    done
  done
}

@test "launcher: a step whose argument must not reach hipcc's shell goes past ccache" {
  HIPSHIM_LAUNCHER=ccache shimmed hipcc -c k.hip -o 'a$b.o'
  assert_archs 'a$b.o' gfx90a
  assert [ ! -e a.o ]
}

@test "ccache: its links on PATH cache once, before the shim or behind it" {
  mkdir links
  ln -s /usr/bin/ccache links/hipcc
  assert_outcome miss shimmed sh -c 'PATH=$PWD/links:$PATH hipcc -c k.hip'
  assert_outcome hit shimmed sh -c 'PATH=$PWD/links:$PATH hipcc -c k.hip'
  assert_archs k.o gfx90a
  export PATH=$PWD/links:$PATH HIPSHIM_ARCH=gfx1030
  assert_outcome miss shimmed hipcc -c k.hip
  assert_outcome hit shimmed hipcc -c k.hip
  assert_archs k.o gfx1030
}

@test "ccache: in front with PATH alone it hits, and follows each setting" { check_ccache_before_path; }

@test "ccache: in front in depend mode it stores nothing, and the dependency file is the usual one" {
  check_ccache_in_depend_mode
}

@test "ccache: in front it follows the arch through its link, a wrapper, a prefix and a check of the user's" {
  PATH=$(hipshim path):$PATH
  mkdir links hard copy
  cp /usr/bin/ccache copy/hipcc
  ln -s /usr/bin/ccache links/hipcc
  cp /usr/bin/ccache hard && ln hard/ccache hard/hipcc
  write wrapper '#!/bin/sh' 'hipcc "$@" || exit'
  write prefix '#!/bin/sh' 'exec hipshim exec "$@"'
  write timed '#!/bin/sh' 'exec timeout 600 hipcc "$@"'
  chmod +x wrapper prefix timed
  for way in "env PATH=$PWD/"{links,hard,copy}":$PATH hipcc" 'ccache ./'{wrapper,timed} 'ccache /usr/bin/hipcc' 'ccache hipcc'; do
    unset CCACHE_PREFIX
    [[ $way != *usr/bin/hipcc ]] || export CCACHE_PREFIX=$PWD/prefix
    [[ $way != 'ccache hipcc' ]] || export CCACHE_COMPILERCHECK='%compiler% --version'
    for arch in gfx90a gfx1030; do
      HIPSHIM_ARCH=$arch $way "${QUICK[@]}" k.cpp
      assert_archs k.o $arch
    done
  done
}

@test "ccache: in front, the fingerprint as its check brings back direct hits, in depend mode too" {
  export CCACHE_COMPILERCHECK='hipshim fingerprint %compiler%' CCACHE_DEPEND=1
  touch -d yesterday k.cpp
  assert_outcome miss with_path ccache hipcc -MD "${QUICK[@]}" k.cpp
  assert_outcome hit with_path ccache hipcc -MD "${QUICK[@]}" k.cpp
  assert_equal "$(ccache_counter direct_cache_hit)" 1
}

@test "ccache: in front, a probe is not served what a cure has built" {
  with_path ccache hipcc -fno-gnu-unique "${QUICK[@]}" k.cpp
  run -1 with_path sh -c 'ccache hipcc -fno-gnu-unique "$@" k.cpp 2>/dev/null' - "${QUICK[@]}"
}

@test "ccache: in front of a shim that is off, a broken config does no harm" {
  write broken.ini '[no such section'
  with_path env HIPSHIM_MODE=off HIPSHIM_CONFIG=broken.ini ccache hipcc --offload-arch=gfx908 "${QUICK[@]}" k.cpp
  assert_archs k.o gfx908
}

@test "sccache: in front with PATH alone it hits, follows each setting and keeps device code" { check_sccache_before_path; }

@test "sccache: in front, a probe keeps its answer, and is not served what a cure has built" {
  start_sccache
  with_path sccache hipcc -fno-gnu-unique "${QUICK[@]}" k.cpp -o k.o
  run -1 with_path sh -c 'sccache hipcc -fno-gnu-unique "$@" k.cpp -o k.o 2>/dev/null' - "${QUICK[@]}"
  with_path sh -c 'sccache hipcc "$@" k.cpp -o k.o 2>/dev/null' - "${QUICK[@]}"
  assert_archs k.o gfx90a
}

@test "sccache: in front under run, a .cpp file keeps its device code" { check_sccache_under_run; }

@test "sccache: in a script, or as ccache's prefix, it leaves a .cpp file its device code" {
  start_sccache
  write script '#!/bin/sh' 'exec sccache "$@"' && chmod +x script
  for way in "HIPSHIM_LAUNCHER=$PWD/script" CCACHE_PREFIX={sccache,"$PWD/script"}' ccache'; do
    read -ra words <<<"$way"
    shimmed env CCACHE_RECACHE=1 "${words[@]}" hipcc "${QUICK[@]}" k.cpp -o k.o
    assert_archs k.o gfx90a
  done
  shimmed env CCACHE_PREFIX=nice ccache hipcc "${QUICK[@]}" k.cpp -o k.o
  assert_equal "$(tail -n 1 "$HIPSHIM_LOG" | jq '.argv_out | index("-x")')" null
}

@test "sccache: if the build's command cannot be seen, a .cpp file gets an error" {
  # A server has no arguments. A shell of that name plays one whose client is in another container.
  cp /bin/sh sccache
  run -2 with_path ./sccache <<<'hipcc -x c++ -c k.cpp; exit'
  assert_output --partial 'set HIPSHIM_LAUNCHER=sccache'
}

@test "no cache serves the objects of an attached clang after its upgrade" { check_upgrade_of_attached_clang; }

@test "ccache: under run it is moved behind the shim, so it follows a setting and every step is logged" {
  assert_outcome miss shimmed ccache hipcc -c k.hip
  assert_outcome hit shimmed ccache hipcc -c k.hip
  assert_outcome miss shimmed env HIPSHIM_ARCH=gfx1030 ccache /usr/bin/hipcc -c k.hip
  assert_archs k.o gfx1030
  assert_equal "$(jq -r '.changes[].rule' "$HIPSHIM_LOG" | grep -c arch-fill)" 3
}

@test "ccache: in front, it follows each setting" {
  activate_and_fill_cache
  assert_outcome miss env HIPSHIM_ARCH=gfx1030 ccache hipcc -c k.hip
  assert_archs k.o gfx1030
  assert_outcome miss env HIPSHIM_ARCH= PYTORCH_ROCM_ARCH=gfx908 ccache hipcc -c k.hip
  assert_archs k.o gfx908
  for setting in HIPSHIM_MODE=off HIPSHIM_DISABLE=arch-fill HIPSHIM_ARCH_POLICY=add HSA_OVERRIDE_GFX_VERSION=10.3.0 \
    HIPCC_COMPILE_FLAGS_APPEND=-O1; do
    assert_outcome miss env $setting ccache hipcc -c k.hip
  done
  for arch in gfx900 gfx906; do
    write targets $arch
    assert_outcome miss env HIPSHIM_ARCH= ROCM_TARGET_LST="$PWD/targets" ccache hipcc -c k.hip
    assert_archs k.o $arch
  done
  assert_outcome hit env HIPSHIM_LOG=off HIP_VISIBLE_DEVICES=1 ccache hipcc -c k.hip
  assert_archs k.o gfx90a
}

@test "ccache: in front, it follows a site's rule and the file that it adds" {
  write site.ini '[rule site-name]' 'reason = A test.' "add = @$PWD/flags"
  write flags -DNAME=first
  export HIPSHIM_CONFIG=site.ini
  activate_and_fill_cache
  assert_has k.o first
  write flags -DNAME=later
  assert_outcome miss ccache hipcc -c k.hip
  assert_has k.o later
  write site.ini '[rule site-name]' 'reason = A test.' 'add = -DNAME=third'
  assert_outcome miss ccache hipcc -c k.hip
  assert_has k.o third
}

@test "ccache: in front, it follows hipshim and its headers" {
  copy_install prefix
  activate_and_fill_cache
  echo >>prefix/share/hipshim/include/hipshim/rocprim_8_byte_atomics.h
  assert_outcome miss ccache hipcc -c k.hip
  echo newer >>prefix/lib/hipshim/hipshim-wrapper
  # The shell's overlay still has the old hipshim, so what that builds must not pass for the new one's.
  assert_outcome hit ccache hipcc -c k.hip
  prefix/bin/hipshim setup
  assert_outcome miss ccache hipcc -c k.hip
}

@test "ccache: in front, it follows hipcc, the clang behind it and the device libraries" {
  use_rocm rocm
  rm rocm/amdgcn
  cp -R "$TOOLCHAINS/opt19/rocm/amdgcn" rocm
  activate_and_fill_cache
  for part in bin/hipcc amdgcn/bitcode/ocml.bc; do
    touch rocm/$part
    assert_outcome miss ccache hipcc -c k.hip
  done
  ln -sf /usr/lib/llvm-22/bin/clang rocm/lib/llvm/bin/clang++
  assert_outcome miss env HIPCC_COMPILE_FLAGS_APPEND=-mcode-object-version=5 ccache hipcc -c k.hip
  ln -sf /usr/lib/llvm-19/bin/clang rocm/lib/llvm/bin/clang++
  assert_outcome miss env HIPCC_COMPILE_FLAGS_APPEND=-mcode-object-version=5 ccache hipcc -c k.hip
  assert_has k.o 'clang version 19'
}

@test "ccache: host compiles are cached whatever the archs, and the user's own check still counts" {
  write k.c 'int k;'
  export CCACHE_COMPILERCHECK=string:one
  assert_outcome miss shimmed ccache cc -c k.c
  assert_outcome hit shimmed env HIPSHIM_ARCH=gfx1030 ccache cc -c k.c
  CCACHE_COMPILERCHECK=string:two
  assert_outcome miss shimmed ccache cc -c k.c
}

@test "ccache: the check works from a prefix with a blank" {
  copy_install 'my prefix'
  activate_and_fill_cache
  assert_outcome miss env HIPSHIM_ARCH=gfx1030 ccache hipcc -c k.hip
}

@test "ccache: two checkouts share HIP objects through Redis" {
  use_toolchain opt19
  start_redis
  export CCACHE_REMOTE_STORAGE=redis://127.0.0.1:$REDIS_PORT
  for build in 'env HIPSHIM_LAUNCHER=ccache hipcc' 'ccache hipcc'; do
    for user in first second; do
      mkdir -p $user/home
      fixture tiny.hip
      mv tiny.hip $user
      (
        cd $user
        export HOME=$PWD/home CCACHE_DIR=$PWD/ccache CCACHE_BASEDIR=$PWD
        outcome_of with_overlay sh -c "$build -c $PWD/tiny.hip -o k.o" >outcome
      )
    done
    assert_equal "$(cat {first,second}/outcome | xargs)" 'miss hit'
    cmp first/k.o second/k.o
    assert_archs second/k.o gfx90a
  done
}

@test "ccache: the check and the compiler of its config file count" {
  write k.c 'int k = VALUE;'
  write mpicc '#!/bin/sh' 'exec cc -DVALUE="$CHOICE" "$@"' && chmod +x mpicc
  touch -d 2020-01-01 k.c k.hip
  ccache --set-config compiler_check='printenv CHOICE'
  CHOICE=1 assert_outcome miss shimmed ccache ./mpicc -c k.c
  CHOICE=1 assert_outcome hit shimmed ccache ./mpicc -c k.c
  CHOICE=2 assert_outcome miss shimmed ccache ./mpicc -c k.c
  ccache --set-config compiler_check=none
  ccache --set-config compiler=/usr/bin/hipcc
  for arch in gfx90a gfx1030; do
    shimmed env HIPSHIM_ARCH=$arch ccache g++ "${QUICK[@]}" k.hip
    assert_archs k.o $arch
  done
}

@test "ccache: behind the shim, its path and its compiler still choose the compiler, also for -E" {
  mkdir own links
  write k.c 'int k = VALUE;'
  write own/gcc '#!/bin/sh' 'exec /usr/bin/gcc -DVALUE=7 "$@"' && chmod +x own/gcc
  ln -s /usr/bin/ccache links/gcc
  for way in 'ccache gcc' 'hipshim exec ccache gcc' links/gcc 'hipshim exec links/gcc'; do
    read -ra words <<<"$way"
    shimmed env CCACHE_PATH="$PWD/own:/usr/bin" "${words[@]}" -c k.c
  done
  run ! shimmed env CCACHE_PATH="$PWD/own" ccache /usr/bin/gcc -c k.c
  assert_output --partial VALUE
  run -0 shimmed env CCACHE_COMPILER="$PWD/own/gcc" ccache gcc -E k.c
  assert_line 'int k = 7;'
  run -0 shimmed ccache gcc --ccache-skip -DVALUE=8 -E k.c
  assert_line 'int k = 8;'
}

@test "ccache: behind the shim, it never swaps the compiler after the cures are chosen" {
  mkdir links && ln -s /usr/bin/ccache links/hipcc
  export CCACHE_COMPILER=/usr/bin/false
  HIPSHIM_LAUNCHER=ccache shimmed hipcc "${QUICK[@]}" k.hip
  assert_archs k.o gfx90a
  export CCACHE_COMPILER=/usr/bin/clang++-15
  PATH=$PWD/links:$PATH run -0 with_path hipcc -### "${QUICK[@]}" k.hip
  assert_output --partial '"-target-cpu" "gfx90a"'
  refute_output --partial '"-O3"' # hipcc would add it
}

@test "ccache: a c++ that is a script for hipcc follows the settings" {
  write c++ '#!/bin/sh' 'exec hipcc "$@"' && chmod +x c++
  touch -d 2020-01-01 k.cpp
  for arch in gfx90a gfx1030; do
    shimmed env HIPSHIM_ARCH=$arch ccache ./c++ "${QUICK[@]}" k.cpp
    assert_archs k.o $arch
  done
}

@test "sccache: a server that was started under run serves each client in that client's way" {
  site '[rule marker]' 'reason = A test.' 'tool = cc' 'add = -Dk=marked'
  write k.c 'int k;'
  write mpicc '#!/bin/sh' 'exec cc "$@"' && chmod +x mpicc
  SCCACHE_SERVER_PORT=$(free_port)
  export SCCACHE_SERVER_PORT
  shimmed sccache --start-server 3>&-
  bare sccache cc -c k.c
  refute_has k.o marked
  shimmed sccache ./mpicc -c k.c
  assert_has k.o marked
}
