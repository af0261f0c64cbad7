load ../helper

# Written by the first release. It must open in every later one, so never change it.
VERSION_1=$TOP/tests/fixtures/log_version_1.jsonl

cure_one() {
  fixture tiny.hip
  hipshim exec clang++-22 -x hip -nogpuinc -nogpulib -fsyntax-only --offload-arch=gfx940 "$@" tiny.hip
}

pids_of() { hipshim log --json "$@" | jq -r .pid | xargs; }

@test "log: --full shows a real cure as before and after, with its rule and reason" {
  cure_one '-DNAME=a b'
  run -0 hipshim log --full
  assert_line --index 0 --regexp "^20.*Z  in $PWD\$"
  assert_line --index 1 --regexp "^  before: clang\+\+-22 .* --offload-arch=gfx940 '-DNAME=a b' tiny.hip\$"
  assert_line --index 2 --regexp "^  after:  clang\+\+-22 .* --offload-arch=gfx942 '-DNAME=a b' tiny.hip"
  assert_line --index 3 --regexp '^  arch-retired: .*gfx940'
  assert_line --index 4 '    - --offload-arch=gfx940'
  assert_line --index 5 '    + --offload-arch=gfx942'
}

@test "log: by default it has a few lines for each rule, and counts a retried command once" {
  head -n 1 "$VERSION_1" | jq -c 'range(500) as $n | .pid = $n | .argv_in[1] = "src/k\($n).hip" |
    .warnings = [{rule: "wary", text: "Look at k\($n)."}] | (.try = 1), (select($n < 2) | .try = 2)' >"$HIPSHIM_LOG"
  sed 1d "$VERSION_1" >>"$HIPSHIM_LOG"
  run -0 hipshim log
  assert_line --index 0 --regexp '^From 2026-.*:47.856Z to .*:51.521Z, in /tmp/build$'
  assert_line 'arch-fill changed 500 commands: k0.hip, k1.hip, k2.hip, ...'
  assert_line '    + --offload-arch=gfx90a'
  assert_line --regexp '^arch-retired would change 2 commands: '
  assert_line --regexp '^wary warned about 500 commands: '
  assert_line '  Look at k0.'
  assert_line 'After a failed try, hipshim retried 2 commands: k0.hip, k1.hip'
  assert_line --regexp '^Strict mode refused 1 command: '
  ((${#lines[@]} < 30))
  run -0 hipshim log --full --match k77.hip
  assert_regex "$(grep before: <<<"$output")" '^  before: hipcc -c src/k77.hip [^:]*$'
  assert_line '  warning: [wary] Look at k77.'
}

@test "log: a version 1 log opens, with its modes, variables and bytes that are not UTF-8" {
  run -0 --separate-stderr hipshim log --full "$VERSION_1"
  assert_line "  before: hipcc -c tiny.hip '-DX=caf\\xe9' '-DY=a \"b\"'"
  assert_line '2026-12-25T20:42:49.283Z  in /tmp/build  (audit: not changed)'
  assert_line '2026-12-25T20:42:51.521Z  in /tmp/build  (strict: refused)'
  assert_line '    - /usr/include'
  assert_line '    + HIPCC_COMPILE_FLAGS_APPEND=--offload-arch=gfx908'
  hipshim log --json - <"$VERSION_1" >copy
  cmp copy "$VERSION_1"
}

@test "log: today's records have every field of version 1, and docs/log.md names them all" {
  cure_one
  fields() { jq -r 'keys[], (.changes[] | select(.index) | keys[])' "$1" | sort -u; }
  assert_equal "$(comm -13 <(fields "$HIPSHIM_LOG") <(fields "$VERSION_1"))" ''
  for field in $(fields "$HIPSHIM_LOG"); do assert_has "$TOP/docs/log.md" "^\| \`$field\`"; done
}

@test "log: the examples of docs/log.md replay the changes and undo the escape" {
  cure_one -isystem /usr/include $'-DX=\xe9\xee\xbe\x80'
  code_blocks "$TOP/docs/log.md" python >example.py
  python3 -c 'import json, sys, example
record = json.load(sys.stdin)
assert example.replay(record) == record["argv_out"] != record["argv_in"]
assert b"-DX=\xe9\xee\xbe\x80" in map(example.original_bytes, record["argv_in"])' <"$HIPSHIM_LOG"
}

@test "log: --rule takes ids as people type them, and names a typo" {
  assert_equal "$(pids_of --rule arch-retired "$VERSION_1")" '15523 15631'
  assert_equal "$(pids_of --rule 'ARCH_FILL; arch-list' "$VERSION_1")" '15483 15532'
  assert_equal "$(pids_of --rule arch-fill --rule=arch-list "$VERSION_1")" '15483 15532'
  run -2 hipshim log --summary --rule arch-fill,arch-retierd "$VERSION_1"
  assert_output --regexp "^hipshim: --rule: .*'arch-retired'"
  run -0 hipshim log --rule abi-version "$VERSION_1"
  assert_output --partial 'no changes match'
}

@test "log: --rule finds a rule that this release no longer has" {
  sed s/arch-fill/old-rule/ "$VERSION_1" >old.jsonl
  assert_equal "$(pids_of --rule old-rule old.jsonl)" 15483
}

@test "log: --since and --until take times, zones and whole days" {
  assert_equal "$(pids_of --since 2026-12-25T20:42:49Z --until '2026-12-25 20:42:50' "$VERSION_1")" '15523 15532'
  assert_equal "$(pids_of --since 2026-12-25T21:42:50+01:00 "$VERSION_1")" 15631
  assert_equal "$(pids_of --since 2026-12-25 --until 2026-12-25 "$VERSION_1")" '15483 15523 15532 15631'
  assert_equal "$(pids_of --until 2026-12-24 "$VERSION_1")" ''
  run -2 hipshim log --since soon "$VERSION_1"
  assert_output --partial "--since: 'soon' is not a time; write an age"
}

@test "log: --since and --until take ages" {
  for hours in 50 3 0; do
    jq -c --arg time "$(date -u -d "$hours hours ago" +%FT%TZ)" "select(.pid == 15483) | .time = \$time | .pid = $hours" "$VERSION_1"
  done >"$HIPSHIM_LOG"
  assert_equal "$(pids_of --since 90m)" 0
  assert_equal "$(pids_of --since '2 Days ago' --until 2h)" 3
}

@test "log: --summary counts calls and changes by rule, the most frequent first" {
  run -0 hipshim log --summary "$VERSION_1"
  assert_equal "$(xargs <<<"$output")" \
    'rule calls changes arch-retired 2 2 arch-fill 1 1 arch-list 1 1 isystem-usr-include 1 2'
  run -0 hipshim log --summary --json --rule isystem-usr-include "$VERSION_1"
  assert_output '[{"rule":"isystem-usr-include","calls":1,"changes":2}]'
}

@test "log: survives a torn last line, and finds the record that is appended to it" {
  head -c -100 "$VERSION_1" >"$HIPSHIM_LOG"
  run -0 hipshim log --summary
  assert_line "hipshim: skipped 1 damaged line in $HIPSHIM_LOG"
  assert_equal "$(pids_of)" '15483 15523 15532'
  cure_one
  assert_equal "$(hipshim log --json | jq -r .cwd | xargs)" "/tmp/build /tmp/build /tmp/build $PWD"
}

@test "log: CRLF, blank lines, lost line ends, zeros and foreign JSON hide no record" {
  {
    sed -n '1s/$/\r\n/p' "$VERSION_1"
    printf '%s\n' 7 null '{"changes":1}' '[[['
    head -c 512 /dev/zero
    sed 1d "$VERSION_1" | tr -d '\n'
  } >"$HIPSHIM_LOG"
  assert_equal "$(pids_of)" '15483 15523 15532 15631'
}

@test "log: a record with fields of the wrong kind is shown as far as it goes, and harmlessly" {
  write "$HIPSHIM_LOG" '{"time":1,"cwd":"\u001b[2J","argv_in":[null,2],"argv_out":{},"changes":[3,{"rule":"\u0007","old":[]}]}'
  for view in --full --; do
    run -0 hipshim log $view
    assert_line --partial 'in \x1b[2J'
    assert_line --partial '\x07'
  done
  run -0 hipshim log --summary
  assert_line --partial '\x07'
}

@test "log: reads the default log across its rotation, oldest first" {
  unset HIPSHIM_LOG
  log=$HOME/.local/state/hipshim/log.jsonl
  mkdir -p "${log%/*}"
  yes "$(head -n 1 "$VERSION_1")" | head -n 10000 >"$log"
  cure_one -DFIRST
  cure_one -DSECOND
  assert_equal "$(wc -l <"$log") $(wc -l <"$log.1")" '1 10001'
  assert_equal "$(hipshim log --json --rule arch-retired | jq -r '.argv_in[-2]' | xargs)" '-DFIRST -DSECOND'
}

@test "log: says when there is nothing to read, and why" {
  run -0 hipshim log
  assert_output "hipshim: no changes in $HIPSHIM_LOG"
  run -0 --separate-stderr hipshim log --summary --json
  assert_output '[]'
  run -2 hipshim log absent
  assert_output --partial 'cannot read absent: No such file'
  HIPSHIM_LOG=off run -2 hipshim log
  assert_output --partial 'HIPSHIM_LOG is off'
}
