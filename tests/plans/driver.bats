# A case that cannot fail is worth nothing, so each expectation is shown failing here.
# shellcheck disable=SC2016 # the cases expand their own placeholders
load ../helper

# run_case LINE...
run_case() {
  write own.plan 'case own' "$@"
  BUILD=$TEST_BUILD run "$TOP/tests/plans/run" own.plan
}

# case_fails TEXT LINE...
case_fails() {
  run_case "${@:2}"
  assert_failure 1
  assert_line 'not ok 1 own'
  assert_output --partial "$1"
}

@test "cases: each expectation fails where it does not hold, and names its line" {
  local command='$ HIPSHIM_ARCH=gfx90a hipcc -c k.hip'
  run_case "$command" 'becomes -c k.hip --offload-arch=gfx90a'
  assert_success
  for expectation in 'becomes -c k.hip' archs 'archs gfx90a gfx908' 'has k.hip -c' 'lacks -O2 --offload-*' \
    'fires arch-fill pic' 'leaves-alone any' 'leaves-alone pic arch-fill' 'warns arch-fill arch' 'retries arch-fill' \
    'after-error text' 'sets HIPSHIM_ARCH=gfx908' 'unsets HIPSHIM_ARCH' 'unsets NEVER_SET' 'enabled pic' \
    'disabled arch-fill' 'refused HIPSHIM_ARCH' 'changes arch-fill --offload-arch=gfx908' 'changes pic *' \
    'changes arch-fill * *' 'because other' 'holds own.h *'; do
    case_fails "own.plan:3: expected: $expectation" "$command" "$expectation"
  done
  case_fails 'the tool gets: /usr/bin/hipcc -c' "$command" 'delivers */hipcc -c k.hip'
  case_fails '__oclc_ABI_version=400' 'object k.o gpu needs=__oclc_ABI_version' '$ ld.lld-19 k.o' 'holds .o *=500'
  case_fails '/mode is fix' "$command" 'field /mode audit'
  case_fails 'exits with 2' '$ HIPSHIM_MODE=wrong hipcc -c k.hip' 'leaves-alone any'
  case_fails 'expected: becomes' 'keeps {-O2|-fipa-pta}'
  case_fails 'expected: settles' "config '[rule mine]' reason=r 'replace = -fa* => -fa{value}a'" 'maps -fa => -faa'
}

@test "cases: a whole call fails for a step that is wrong, missing or too many" {
  local command='$ HIPSHIM_ARCH=gfx90a hipcc -c k.hip'
  case_fails 'expected: execs' "$command" execs
  case_fails 'expected: logs /mode audit' "$command" 'logs /mode audit' execs
  for step in 'execs -O2' 'execs !-c' 'exits 0' 'dies 9'; do case_fails "expected: $step" "$command" logs "$step"; done
  case_fails 'expected: runs' "$command" logs 'runs => 0' 'exits 0'
  case_fails 'expected: execs' "$command" logs execs '! a warning'
  case_fails 'a call ends with' "$command" logs
}

@test "cases: leaves-alone fails for a misspelt id, and for a rule that only warns" {
  case_fails "there is no rule 'arch-fil'" '$ hipcc -c k.c' 'leaves-alone arch-fil'
  for id in arch-missing any; do case_fails 'no GPU arch' '$ hipcc -c k.hip' "leaves-alone $id"; done
}

@test "leaves_alone fails for a misspelt id, for a rule that only warns, and for a refused command" {
  fixture tiny.hip
  leaves_alone arch-fill hipcc -c tiny.hip
  run ! leaves_alone arch-fil hipcc -c tiny.hip
  assert_output --partial "no rule 'arch-fil'"
  for id in arch-missing any; do
    run ! leaves_alone $id hipcc -c tiny.hip
    assert_output --partial '"rule":"arch-missing"'
  done
  HIPSHIM_MODE=wrong run ! leaves_alone any hipcc -c tiny.hip
}

@test "cases: one that checks nothing, or that cannot be understood, fails" {
  case_fails 'has no command' 'file a.h'
  case_fails 'nothing is expected' '$ hipcc -c k.hip'
  case_fails "cannot understand 'fire pic'" '$ hipcc -c k.hip' archs 'fire pic'
  case_fails 'wrong number of words' '$ hipcc -c k.hip' fires
  case_fails 'quote is not closed' "keeps '-O2"
  case_fails "needs a '=>'" 'maps -O2'
}

@test "cases: a rule counts as tested only if its values were checked, and if it had the choice to stay out" {
  mkdir -p plans/recorded
  cp "$TOP/tests/plans/run" plans
  cp "$TOP/tests/plans/recorded/debian12.txt" plans/recorded
  write plans/own.plan 'case own' '$ HIPSHIM_ARCH=gfx90a hipcc -fipa-pta -fmath-errno -c k.hip' \
    'fires gcc-only-flags' 'has --offload-arch=gfx90a' 'leaves-alone arch-list pic math-errno rtc-arch'
  BUILD=$TEST_BUILD run -1 plans/run
  assert_line 'ok 1 own'
  assert_line --partial '# gcc-only-flags fires in no case'
  refute_line --partial '# arch-fill fires'
  refute_line --partial '# arch-list is in no case'
  for id in pic math-errno rtc-arch; do assert_line --partial "# $id is in no case where it must not fire"; done
}

@test "cases: they cannot change the real machine" {
  for path in "$PWD/outside" ../outside; do case_fails 'may not change' "file $path" 'keeps -O2'; done
  refute [ -e outside ]
  run_case 'file /dev/hipshim-case.ini mode=audit' '$ HIPSHIM_CONFIG=/dev/hipshim-case.ini cc -c k.c' 'field /mode audit'
  assert_success
  refute [ -e /dev/hipshim-case.ini ]
}

@test "cases: a query without a recorded answer fails, and says how to record it" {
  case_fails 'make record-plans' '$ ROCM_PATH=/never/recorded hipcc -c k.hip' archs
  case_fails 'make record-plans' 'toolchain unrecorded' 'keeps -O2'
}

@test "cases: they pass on a machine with a GPU, a config file and no ROCm, and start no tool" {
  mkdir -p etc/hipshim empty
  cp -R /etc/alternatives etc
  write etc/hipshim/config.ini 'mode = off'
  pretend_gpus 110000
  mount_over /etc etc
  for folder in /opt /usr/include /usr/lib/llvm-{15,19,22}/bin; do mount_over "$folder" empty; done
  BUILD=$TEST_BUILD HIPSHIM_ARCH=gfx908 run -0 bare strace --seccomp-bpf -f -qq -e trace=execve -o trace "$TOP/tests/plans/run"
  refute_has trace 'execve\("[^"]*(hipcc|clang|lld)'
}
