# shellcheck disable=SC2016 # the activated shells expand the variables
load ../helper

# value_of NAME [VARIABLE=VALUE...]: what a build sees.
value_of() { bare env "${@:2}" "$TEST_PREFIX/bin/hipshim" run --overlay -- printenv "$1"; }

# Text that each of the three syntaxes must take care over.
use_awkward_path() { AWKWARD=$PWD/$'a b\'c"d$e\\f`g`(h);#*~\\'"${1:-}" && PATH=$PATH:$AWKWARD; }

@test "--overlay: sets what each client reads, also where the image named the real ROCm" {
  use_toolchain opt19
  top=$(overlay_top)
  llvm=$top/llvm/bin
  for preset in '' 'ROCM_HOME=/opt/rocm HIPCC=/opt/rocm/bin/hipcc HIPCXX=/opt/rocm/llvm/bin/clang++
      TRITON_HIP_LLD_PATH=/opt/rocm/llvm/bin/ld.lld LLVM_PATH=/opt/rocm/llvm/' 'ROCM_HOME=/gone HIPCC=/gone/hipcc'; do
    # shellcheck disable=SC2086 # a list of assignments
    run bare env $preset "$TEST_PREFIX/bin/hipshim" run --overlay -- env
    for line in ROCM_{HOME,PATH}="$top" HIPCC="$top/bin/hipcc" HIPCXX="$llvm/clang++" HIP_CLANG_PATH="$llvm" \
      TRITON_HIP_LLD_PATH="$llvm/ld.lld" LLVM_PATH="$top/llvm"; do
      assert_line "$line"
    done
  done
}

@test "--overlay: HIP_PATH, CC and CXX follow only if they name this ROCm, and keep their arguments" {
  use_toolchain opt19
  top=$(overlay_top)
  assert_equal "$(value_of HIP_PATH HIP_PATH=/opt/rocm)" "$top"
  assert_equal "$(value_of CXX CXX='/opt/rocm/bin/hipcc -O2')" "$top/bin/hipcc -O2"
  assert_equal "$(value_of CC CC=/opt/rocm/llvm/bin/clang)" "$top/llvm/bin/clang"
  assert_equal "$(value_of CC CC=/usr/bin/gcc)" /usr/bin/gcc
  run with_overlay printenv CC CXX HIP_PATH
  assert_output ''
  use_toolchain debian12
  assert_equal "$(value_of CC CC=/usr/bin/clang)" /usr/bin/clang
}

@test "--overlay: a variable that names another tool is the user's choice" {
  use_toolchain opt19
  for choice in HIPCXX=/usr/lib/llvm-22/bin/clang++ TRITON_HIP_LLD_PATH=/usr/lib/llvm-22/bin/ld.lld \
    LLVM_PATH=/usr/lib/llvm-22 HIPCC=hipcc 'HIPCC=ccache hipcc'; do
    assert_equal "$(value_of "${choice%%=*}" "$choice")" "${choice#*=}"
  done
}

@test "--overlay: ROCM_TARGET_LST lists the wanted archs, and gives way to the user's list" {
  assert_equal "$(HIPSHIM_ARCH='GFX90A;gfx1030' with_overlay rocm_agent_enumerator -t GPU | xargs)" 'gfx000 gfx90a gfx1030'
  assert_equal "$(value_of ROCM_TARGET_LST ROCM_TARGET_LST=/mine GPU_ARCHS=gfx90a)" /mine
  assert_equal "$(value_of ROCM_TARGET_LST HIPSHIM_ARCH=gfx90a HIPSHIM_MODE=audit)" ''
  assert_equal "$(HIPSHIM_ARCH=gfx90a with_overlay env -u HIPSHIM_ARCH hipshim run --overlay -- printenv ROCM_TARGET_LST)" ''
}

@test "--overlay: rocm_agent_enumerator follows the settings with PATH alone, and after activation" {
  assert_equal "$(HIPSHIM_ARCH=gfx90a with_path rocm_agent_enumerator | xargs)" 'gfx000 gfx90a'
  assert_equal "$(HIPSHIM_ARCH=gfx90a with_overlay env HIPSHIM_ARCH=gfx908 rocm_agent_enumerator | xargs)" 'gfx000 gfx908'
  assert_equal "$(with_path rocm_agent_enumerator)" "$(rocm_agent_enumerator)"
}

@test "run: relative settings still hold after a build changes folder" {
  fixture tiny.hip
  write site.ini '[settings]' 'arch = gfx90a'
  mkdir sub
  HIPSHIM_CONFIG=site.ini HIPSHIM_LOG=here.jsonl shimmed env -C sub hipcc -c ../tiny.hip
  assert_archs sub/tiny.o gfx90a
  assert_has here.jsonl arch-fill
}

@test "--overlay: activating twice is the same as once" {
  export HIPSHIM_ARCH=gfx90a CCACHE_COMPILERCHECK='%compiler% -v' HIPCXX='/opt/rocm/llvm/bin/clang++ -O2'
  for toolchain in debian12 forky opt19; do
    use_toolchain $toolchain
    PATH=$PATH:/opt/rocm/llvm/bin
    once=$(with_overlay env | sort)
    assert_equal "$(with_overlay "$TEST_PREFIX/bin/hipshim" run --overlay -- env | sort)" "$once"
    assert_equal "$(with_overlay "$TEST_PREFIX/bin/hipshim" env --overlay)" "$(hipshim_in_toolchain env --overlay)"
    assert_equal "$(with_path "$TEST_PREFIX/bin/hipshim" env --overlay)" "$(hipshim_in_toolchain env --overlay)"
  done
}

@test "--overlay: activating for a second ROCm leaves nothing of the first" {
  copy_rocm second
  second=$PWD/second
  first=$(overlay_top)
  run with_overlay env ROCM_PATH="$second" hipshim run --overlay -- env
  assert_success
  refute_output --partial "$first"
  top=$(sed -n 's/^ROCM_HOME=//p' <<<"$output")
  assert_same_file "$top/.info" second/.info
  assert_equal "$(with_overlay env ROCM_PATH="$second" hipshim run --overlay -- sh -c '$HIPCXX --version' | head -n 1)" \
    "$(second/llvm/bin/clang++ --version | head -n 1)"
}

@test "--overlay: sh gets every value as it is" {
  use_awkward_path $'\n!'
  for shell in dash bash; do
    assert_equal "$($shell -c 'eval "$(hipshim env --overlay)" && printenv PATH CCACHE_COMPILERCHECK')" \
      "$(with_overlay printenv PATH CCACHE_COMPILERCHECK)"
  done
}

@test "--overlay: fish gets every value as it is, and finds the shim" {
  use_awkward_path $'\n{}'
  run fish --no-config -c 'hipshim env --overlay --format fish | source; printenv PATH CCACHE_COMPILERCHECK; command -v hipcc'
  assert_output "$(with_overlay printenv PATH CCACHE_COMPILERCHECK && echo "$(hipshim path)/hipcc")"
}

@test "--overlay: a Dockerfile gets its three special characters escaped, and no line break" {
  PATH=$PATH:'/a b/"c"/$d/\e/'\'f run hipshim env --overlay --format docker
  assert_line --index 0 --partial ':/a b/\"c\"/\$d/\\e/'\''f"'
  assert_line "ENV ROCM_HOME=\"$(overlay_top)\""
  use_awkward_path $'\n'
  run hipshim env --overlay --format docker
  assert_failure 2
  assert_output 'hipshim: PATH has a line break, which a Dockerfile cannot hold'
}

@test "--overlay: an unknown format, and a folder that PATH cannot hold, are named" {
  run hipshim env --overlay --format csh
  assert_failure 2
  assert_output --partial --format
  copy_install a:b
  run hipshim_in_toolchain env --overlay
  assert_failure 2
  assert_output --partial 'because it has a colon'
}

@test "run: the command takes its place, with its own arguments and status" {
  run bash -c 'echo $$; exec hipshim run -- sh -c "echo \$\$ \"\$1\"; exit 7" sh "--rtc  x"'
  assert_failure 7
  assert_equal "${lines[1]}" "${lines[0]} --rtc  x"
  run -127 hipshim run -- no-such-build
}

@test "run: a machine with no ROCm builds host code, and gets no ROCm variables" {
  mount_over /usr/bin/hipcc /dev/null
  fixture main.cpp
  shimmed c++ main.cpp -o app
  ./app
  run shimmed printenv ROCM_PATH ROCM_HOME HIPCC
  assert_output ''
}
