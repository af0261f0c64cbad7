load ../helper

BARE_HIP=(-x hip -nogpuinc -nogpulib -fsyntax-only)

failed_link() {
  unlinked_kernel
  failure_of ld.lld-19 --no-undefined -shared k.o -o k.co
}

failed_archs() {
  fixture tiny.hip
  failure_of clang++-22 "${BARE_HIP[@]}" "$@" tiny.hip
}

@test "diagnose: names the rule for TVM's link error, from a file or stdin, and its command cures it" {
  failed_link
  run -0 hipshim diagnose build.log
  assert_line --index 0 'build.log:1: ld.lld-19: error: undefined symbol: __oclc_ABI_version'
  assert_line '  rule abi-version'
  assert_line '  hipshim run -- YOUR COMMAND'
  run -0 hipshim diagnose <build.log
  assert_line --index 0 --partial 'stdin:1: '
  assert_link_cured sh -c "$(hipshim diagnose --json - <build.log | jq -r .command)"' "$@"' sh
}

@test "diagnose: names megablocks' error once, though the output repeats it" {
  use_toolchain forky
  fixture wide_access.hip
  failure_of hipcc -std=c++17 --offload-arch=gfx950 --cuda-device-only -fsyntax-only wide_access.hip
  assert_causes build.log rocprim-atomics
  assert_equal "$(hipshim diagnose --json build.log | jq '.causes[0].lines')" "$(grep -c 'support for 128-bit atomics' build.log)"
}

@test "diagnose: the most specific symptom wins" {
  failed_archs --offload-arch=gfx940
  assert_causes build.log arch-retired
  failed_archs --offload-arch=gfx1030:xnack+
  assert_causes build.log arch-features
  for compiler in clang++-15 clang++-22; do
    for case in 'arch-list:gfx90a;gfx1030' 'arch-list:gfx90a gfx1030' arch-list:GFX90A arch-fill:gfx000 arch-fill:native; do
      failure_of $compiler "${BARE_HIP[@]}" "--offload-arch=${case#*:}" tiny.hip
      assert_causes build.log "${case%%:*}"
    done
  done
}

@test "diagnose: a rejected flag leads to the table that removes it, though no symptom names it" {
  fixture tiny.hip
  for compiler in clang++-15 clang++-22; do
    for case in nvcc-flags:--maxrregcount=64 nvcc-flags:--device-c gcc-only-flags:-fno-tree-pre :--no-such-flag; do
      failure_of $compiler "${BARE_HIP[@]}" "${case#*:}" tiny.hip
      assert_causes build.log "${case%%:*}"
    done
  done
}

@test "diagnose: knows the site's rules, by their symptoms and by their flags" {
  write site.ini '[rule local-define]' 'reason = Our headers need SITE.' 'symptom = #error *define SITE' 'add = -DSITE' \
    'tool = cc' 'opt-in = yes' '[rule local-flag]' 'reason = An old wrapper took this.' 'drop = --vendor-*'
  export HIPSHIM_CONFIG=$PWD/site.ini
  write site.c '#ifndef SITE' '#error please define SITE' '#endif'
  failure_of gcc -c site.c
  assert_causes build.log local-define
  sh -c "$(hipshim diagnose --json build.log | jq -r .command) gcc -c site.c"
  failed_archs --vendor-tune
  assert_causes build.log local-flag
}

@test "diagnose: an opt-in rule comes with its risk and a command that switches it on" {
  fixture tiny.hip
  command=(clang++-15 -x hip -nogpuinc -nogpulib '--offload-arch=gfx90a' --offload-arch=gfx1201 -c tiny.hip)
  failure_of "${command[@]}"
  run -0 hipshim diagnose build.log
  assert_line --partial 'HIPSHIM_ENABLE=arch-too-new, because the rule is opt-in'
  assert_line --regexp '^ +risk: +The product fails'
  sh -c "$(hipshim diagnose --json build.log | jq -r .command)"' "$@"' sh "${command[@]}"
  assert_archs tiny.o gfx90a
  HIPSHIM_ENABLE=arch-too-new run -0 hipshim diagnose build.log
  refute_output --partial opt-in
}

@test "diagnose: says when the rule or the whole shim is off, and its command undoes that" {
  failed_link
  write site.ini 'disable = abi-version'
  for setting in 'HIPSHIM_DISABLE=ABI_version;arch-fill' HIPSHIM_CONFIG=site.ini HIPSHIM_MODE=audit; do
    run -0 env "$setting" hipshim diagnose build.log
    assert_output --regexp 'this rule switched off|mode is now audit'
    assert_link_cured env "$setting" sh -c "$(env "$setting" hipshim diagnose --json build.log | jq -r .command)"' "$@"' sh
  done
}

@test "diagnose: sees through colour, CRLF, indentation, progress lines, UTF-16 and gzip" {
  failed_archs -fdiagnostics-color --offload-arch=gfx940
  assert_has build.log $'\033'
  sed 's/^/      /; s/$/\r/' build.log >pip.log
  { printf '[1/9] Building\r\033[K[2/9] Building\r\033[K' && tr '\n' '\r' <build.log; } >ninja.log
  grep --color=always gfx940 build.log >grepped.log
  iconv -t UTF-16 build.log >powershell.log
  gzip <build.log >build.log.gz
  for log in build.log pip.log ninja.log grepped.log powershell.log build.log.gz; do
    assert_causes $log arch-retired
    assert_regex "$(hipshim diagnose --json $log | jq -r '.causes[0].first.text')" '^clang\+\+-22: error: [ -~]* gfx940$'
  done
}

@test "diagnose: finds the errors inside a Python traceback, where they are one escaped line" {
  use_toolchain forky
  fixture tiny.hip
  write jit.py 'import subprocess, sys' \
    'raise RuntimeError("Error building \"extension\"", b"\"" + subprocess.run(sys.argv[1:], capture_output=True).stderr)'
  failure_of python3 jit.py clang++-21 "${BARE_HIP[@]}" -fdiagnostics-color --offload-arch={gfx940,gfx9999} tiny.hip
  assert_has build.log "^RuntimeError.*x1b.*\\\\'gfx940.*gfx9999"
  assert_causes build.log arch-retired arch-too-new
}

@test "diagnose: interleaved jobs give each cause once" {
  unlinked_kernel
  fixture tiny.hip
  write Makefile 'all: a1 b1 a2 b2 a3 b3' $'a%:\n\tld.lld-19 --no-undefined -shared k.o -o $@' \
    $'b%:\n\t'"clang++-22 ${BARE_HIP[*]} --offload-arch=gfx941 tiny.hip"
  failure_of make -k -j6
  assert_equal "$(hipshim diagnose build.log | grep '^  rule' | sort | xargs)" 'rule abi-version rule arch-retired'
}

@test "diagnose: several files make one report" {
  failed_link
  mv build.log link.log
  failed_archs --offload-arch=gfx940
  run -0 hipshim diagnose --json link.log build.log link.log
  assert_equal "$(jq -c '[.causes[] | [.id, .first.file, .first.line, .lines]]' <<<"$output")" \
    '[["abi-version","link.log",1,2],["arch-retired","build.log",1,1]]'
}

@test "diagnose: reads 100 MB in 32 MB of memory, with or without line ends" {
  failed_link
  noise() { yes '[ 12%] /opt/rocm/bin/hipcc -O3 --offload-arch=gfx90a -c kernels/attention.hip' | head -n 1300000; }
  bounded() { capped 32 hipshim diagnose --json; }
  run -0 bounded < <(noise && cat build.log)
  assert_equal "$(jq -c '[.causes[] | [.id, .first.line]]' <<<"$output")" '[["abi-version",1300001]]'
  run -0 bounded < <({ noise && cat build.log; } | tr '\n' ' ')
  assert_regex "$(jq -r '.causes[].first.text' <<<"$output")" '^\.\.\..{100}undefined symbol: __oclc_ABI_version.{0,100}$'
}

@test "diagnose: rules that fit equally well stand under one error, as alternatives" {
  write k.cl 'extern constant int __oclc_ABI_version;' 'kernel void k(global int *p) { *p = __oclc_ABI_version; }'
  clang-15 -target amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -c k.cl
  failure_of ld.lld-15 -shared k.o
  run -0 hipshim diagnose build.log
  assert_line --regexp '^  or rule abi-'
  assert_equal "$(grep -c '^build.log:' <<<"$output")" 1
}

@test "diagnose: says so when it recognises nothing, and shows the first error" {
  write typo.c 'int main(void) { return zero; }'
  failure_of gcc -fdiagnostics-color -c typo.c
  run -1 hipshim diagnose build.log
  assert_line --partial 'No known cause was recognised'
  assert_line --regexp "^build.log:2: typo.c:1:25: error: 'zero' undeclared"
  run -1 hipshim diagnose --json build.log
  assert_equal "$(jq -c '[.causes, .command, .first_error.line]' <<<"$output")" '[[],null,2]'
  failure_of tar -cf x.tar absent
  assert_causes build.log
  run -1 hipshim diagnose </dev/null
  assert_output --partial 'no line looks like an error'
}

@test "diagnose: stray bytes reach neither the terminal nor the JSON" {
  printf '\0\351\033]0;title\a\302\233 undefined symbol: __oclc_ABI_version \b\n' >build.log
  run -0 hipshim diagnose build.log
  assert_line 'build.log:1: \xe9\xc2\x9b undefined symbol: __oclc_ABI_version'
  hipshim diagnose --json build.log | python3 -m json.tool
}

@test "diagnose: what cannot be read is exit 2, with the cause" {
  run -2 hipshim diagnose absent.log
  assert_output 'hipshim: cannot read absent.log: No such file or directory'
  run -2 hipshim diagnose .
  assert_output 'hipshim: cannot read .: Is a directory'
}

@test "diagnose: hipRTC's errors lead to a command with --rtc, which cures them" {
  use_hiprtc 5.2
  for case in 'rtc-names:name=fill<int> name=fill<float> name=fill<int>' rtc-nvrtc-codegen:-ftz=true \
    rtc-nvrtc-options:--restrict; do
    read -ra steps <<<"names.hip --offload-arch=gfx908 ${case#*:} compile"
    failure_of python3 drive.py "$HIPRTC" "${steps[@]}"
    run -0 hipshim diagnose build.log
    assert_line --regexp "^  (or )?rule ${case%%:*}\$"
    assert_line --regexp '^ +needs: +--rtc'
    sh -c "$(hipshim diagnose --json build.log | jq -r .command)"' "$@"' sh python3 drive.py "$HIPRTC" "${steps[@]}"
  done
}

@test "diagnose: the same flag, rejected by the clang program, needs no --rtc" {
  failed_archs -ftz=true --restrict
  assert_causes build.log nvcc-flags
  run -0 hipshim diagnose build.log
  refute_output --partial rtc
}

@test "diagnose: the command has the settings that a rule needs, unless they are set" {
  failed_archs --offload-arch=gfx000
  assert_equal "$(hipshim diagnose --json build.log | jq -r .command)" 'HIPSHIM_ARCH=YOUR_GPU hipshim run --'
  assert_equal "$(HIPSHIM_ARCH=gfx90a hipshim diagnose --json build.log | jq -r .command)" 'hipshim run --'
}
