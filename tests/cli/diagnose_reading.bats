load ../helper

RETIRED='clang++: error: unsupported HIP gpu architecture: gfx940'

first_error() { hipshim diagnose --json build.log | jq -r .first_error.text; }

# zip_of ZIP FILE...
zip_of() { python3 -m zipfile -c "$@"; }

@test "diagnose: the first error is the linker's own line, not collect2's" {
  write a.c 'int twice;' 'int main(void) { return 0; }'
  write b.c 'int twice;'
  failure_of gcc a.c b.c
  assert_regex "$(first_error)" 'multiple definition of .twice'
  failure_of gcc a.c -lno-such-library
  assert_regex "$(first_error)" 'cannot find -lno-such-library'
  write build.log 'something odd' 'collect2: error: ld returned 1 exit status'
  assert_regex "$(first_error)" '^collect2'
}

@test "diagnose: the first error is Python's own line, not pip's or the traceback's" {
  write setup.py 'raise RuntimeError("the error: no GPU")'
  failure_of python3 setup.py
  sed -i '1i error: subprocess-exited-with-error' build.log
  assert_equal "$(first_error)" 'RuntimeError: the error: no GPU'
}

@test "diagnose: shows an unknown first error beside the known causes after it" {
  write build.log "a.c:1:1: error: 'zero' undeclared" {1..9} "$RETIRED"
  run -0 hipshim diagnose build.log
  assert_output --partial $'may have another cause:\nbuild.log:1: a.c:1:1: error'
  write build.log "$RETIRED"
  run -0 hipshim diagnose build.log
  refute_output --partial 'another cause'
}

@test "diagnose: reads a zip of CI logs, from a file or a pipe, with gzip and zips inside" {
  write logs/build/1_setup.txt ok
  write logs/build/2_compile.txt '2026-01-05T10:00:00.1Z make' "2026-01-05T10:00:01.2Z $RETIRED"
  zip_of ci.zip logs
  run -0 hipshim diagnose ci.zip
  assert_line --index 0 --partial 'ci.zip(logs/build/2_compile.txt):2: '
  run -0 hipshim diagnose < <(cat ci.zip)
  assert_line '  rule arch-retired'
  gzip logs/build/2_compile.txt
  zip_of inner.zip logs
  zip_of outer.zip inner.zip
  run -0 hipshim diagnose outer.zip
  assert_line --index 0 --partial 'outer.zip(inner.zip)(logs/build/2_compile.txt.gz):2: '
}

@test "diagnose: reads compressed logs, and names what it cannot read" {
  write build.log "$RETIRED"
  for module in lzma bz2 zstandard; do
    python3 -c "import $module as m; open('packed', 'wb').write(m.compress(open('build.log', 'rb').read()))"
    run -0 hipshim diagnose packed
    assert_line '  rule arch-retired'
    truncate -s 30 packed
    run -2 hipshim diagnose packed
  done
  gzip <build.log | gzip | gzip >packed
  run -2 hipshim diagnose packed
  assert_output 'hipshim: cannot read packed: it is compressed too many times over'
  printf '\x89PNG\r\n' >shot
  zip_of mixed.zip shot build.log
  run -0 hipshim diagnose mixed.zip
  assert_line --partial 'cannot read mixed.zip(shot): it is a picture'
  assert_line '  rule arch-retired'
  zip_of useless.zip shot
  run -2 hipshim diagnose useless.zip
  head -c 100 mixed.zip >cut.zip
  run -2 hipshim diagnose cut.zip
  assert_output --partial 'damaged or incomplete zip'
}

@test "diagnose: does not advise hipshim for a build that ran under it" {
  for trace in '+ hipshim run -- make' '/home/u/.cache/hipshim/overlays/1a2b/bin/hipcc -c k.hip' \
    'failed to execute:/opt/rocm/llvm/bin/clang++.unshimmed -c k.hip' 'hipshim: warning: no GPU'; do
    write build.log "$trace" "$RETIRED"
    run -0 hipshim diagnose build.log
    assert_line --partial 'already ran under hipshim'
    refute_output --partial 'YOUR COMMAND'
    assert_equal "$(hipshim diagnose --json build.log | jq -c '[.command, .under_hipshim.line]')" '[null,1]'
  done
  HIPSHIM_DISABLE=arch-retired run -0 hipshim diagnose build.log
  assert_output --regexp 'also needs this:.*HIPSHIM_ENABLE=arch-retired'
}

@test "diagnose: promises a cure only where the log shows that the rule will fire" {
  write build.log "$RETIRED"
  assert_equal "$(hipshim diagnose --json build.log | jq .certain)" true
  write k.cl 'kernel void k() {}'
  mkdir empty
  failure_of clang-19 -target amdgcn-amd-amdhsa -mcpu=gfx90a --rocm-path=empty --rocm-device-lib-path=empty -c k.cl
  assert_causes build.log device-libs-not-installed
  run -0 hipshim diagnose build.log
  assert_line '  or rule moved-device-libs'
  assert_line --regexp '^ +only if: The device libraries are installed'
  assert_line "If a rule's condition holds, run it again like this:"
  assert_equal "$(hipshim diagnose --json build.log | jq .certain)" false
}

@test "diagnose: another library's math.h is not the C library's" {
  write fit.c '#include <gsl/gsl_math_absent/gsl_math.h>'
  failure_of gcc -c fit.c
  assert_causes build.log
}
