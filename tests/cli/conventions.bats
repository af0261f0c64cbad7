load ../helper

REPORTS=('log log.jsonl' 'log --full log.jsonl' 'log --summary log.jsonl' 'diagnose build.log' 'rules abi-version'
  'verify tiny.o' 'explain -- clang++-22 -x hip --offload-arch=gfx940 -c k.hip')

setup() {
  start_in_sandbox
  cp "$TOP/tests/fixtures/log_version_1.jsonl" log.jsonl
  fixture tiny.hip
  clang++-22 -x hip -nogpuinc -nogpulib --offload-arch=gfx90a -c tiny.hip
  write build.log 'ld.lld: error: undefined symbol: __oclc_ABI_version'
}

# shellcheck disable=SC2086 # a report is several words
@test "colour appears only on a terminal, and never with NO_COLOR or TERM=dumb" {
  for report in "${REPORTS[@]}"; do
    run -0 on_terminal hipshim $report
    assert_output --partial $'\033['
    NO_COLOR='' run -0 on_terminal hipshim $report
    assert_output --partial $'\033['
    NO_COLOR=1 run -0 on_terminal hipshim $report
    refute_output --partial $'\033'
    TERM_TYPE=dumb run -0 on_terminal hipshim $report
    refute_output --partial $'\033'
    TERM=xterm run -0 hipshim $report
    refute_output --partial $'\033'
  done
}

# shellcheck disable=SC2086 # a report is several words
@test "every report has --json, which is plain JSON on a terminal too" {
  for report in "${REPORTS[@]}"; do
    set -- $report
    on_terminal hipshim "$1" --json "${@:2}" >report.json
    jq -e 'type == "object" or type == "array"' report.json
  done
}

@test "advice is wrapped to the terminal's width" {
  write build.log 'symbol: __oclc_daz_opt'
  NO_COLOR=1 run -0 on_terminal hipshim diagnose build.log
  refute_line --regexp '.{82}'
  assert_line --regexp '^ {13}[^ ]'
}

@test "--help and --version go to stdout; no command at all is a usage error" {
  run -0 --separate-stderr hipshim --version
  assert_output --regexp '^hipshim [0-9]+\.[0-9]+\.[0-9]+$'
  for help in --help -h help; do
    run -0 --separate-stderr hipshim $help
    assert_line --index 0 'Usage: hipshim COMMAND [OPTION...]'
    assert_line --index 2 '    hipshim run -- YOUR BUILD COMMAND'
    refute_line --regexp '^  (fingerprint|setup) '
  done
  run -2 --separate-stderr hipshim
  assert_output ''
}

@test "every command has --help, and refuses an unknown option in one line on stderr" {
  for command in $(subcommands); do
    run -0 --separate-stderr hipshim "$command" --help
    assert_line --index 0 --partial "Usage: hipshim $command [OPTION...]"
    assert_equal "$(hipshim help "$command")" "$output"
    run -2 hipshim "$command" --no-such-thing
    assert_output "hipshim: --no-such-thing: unknown option; see \`hipshim $command --help\`"
  done
}

@test "a usage error names the mistake and the nearest valid word" {
  run -2 hipshim diagnos
  assert_output --partial "did you mean 'diagnose'?"
  run -2 hipshim log --sumary
  assert_output --partial 'did you mean --summary?'
  run -2 hipshim log --since
  assert_output --partial '--since: missing argument'
  run -2 hipshim path extra
  assert_output --partial "'extra' is one operand too many"
  run -2 hipshim run --
  assert_output --partial 'an operand is missing; usage: hipshim run'
}

@test "options after the wrapped command's name are the command's" {
  run -0 hipshim run printf '%s|' --help --rtc '!#:+' ''
  assert_equal "$output" '--help|--rtc|!#:+||'
}

@test "a full disk is an error, and a reader that has left is not worth a message" {
  run -2 sh -c 'hipshim rules >/dev/full'
  assert_output --partial 'cannot write the output: No space left'
  yes "$(cat log.jsonl)" | head -n 4000 >long.jsonl
  run -0 env --default-signal=PIPE sh -c 'hipshim log --full long.jsonl | head -n 1'
  assert_equal "${#lines[@]}" 1
}
