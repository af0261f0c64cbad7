load ../helper

@test "rules lists each rule on a line, with its state" {
  HIPSHIM_DISABLE=nvcc-flags HIPSHIM_ENABLE=offload-compress run -0 hipshim rules
  assert_line --regexp '^arch-fill +on +[A-Z]'
  assert_line --regexp '^nvcc-flags +off '
  assert_line --regexp '^pic +opt-in '
  assert_line --regexp '^offload-compress +on '
  assert_equal "${#lines[@]}" "$(hipshim rules --json | jq length)"
}

@test "rules ID shows the errors, cure, risk and switch of one" {
  run -0 hipshim rules Host_Hardening
  assert_line --index 0 'host-hardening (on)'
  assert_line --regexp "^  error: +option 'cf-protection=return'"
  for field in reason cure risk tools see; do assert_line --regexp "^  $field: +[A-Za-z]"; done
  assert_line --regexp '^  switch: +HIPSHIM_DISABLE=host-hardening$'
}

@test "each rule states its kind, in text, in JSON and on the rule page" {
  assert_regex "$(hipshim rules half-conversions)" 'kind: +retry'
  assert_regex "$(hipshim rules arch-list)" 'kind: +before'
  hipshim rules --json >rules.json
  assert_equal "$(jq -r '.[].kind' rules.json | sort -u | xargs)" 'before retry'
  assert_equal "$(jq -r '.[] | select(.id == "rtc-headers").kind' rules.json)" retry
  assert_equal "$("$TOP/scripts/rule_page.py" <rules.json | grep -c '^- \*\*Kind:')" "$(jq length rules.json)"
}

@test "rules ID names the nearest id for an unknown one" {
  run -2 hipshim rules host-hardning
  assert_output --partial "did you mean 'host-hardening'"
}

@test "a site rule is listed with its place, and its text stays text" {
  site '' '[rule mine]' $'reason = A "quoted" \\ \033[31m %s' 'add = -DA'
  run -0 hipshim rules mine
  assert_line --regexp '^  from: +.*/site.ini:2$'
  refute_output --partial $'\033'
  assert_equal "$(hipshim rules --json mine | jq -r .reason)" $'A "quoted" \\ \033[31m %s'
}

@test "built-in ids are unique and well formed" {
  run -0 hipshim rules --json
  assert_equal "$(jq -r '.[].id' <<<"$output" | sort | uniq -d)" ''
  assert_equal "$(jq -r '.[].id | select(test("^[a-z][a-z0-9-]*$") | not)' <<<"$output")" ''
}

@test "the rule page indexes every error text, and leaves out a site's rules" {
  site '[rule mine]' 'reason = Mine.' 'symptom = only here' 'add = -DA'
  hipshim rules --json >rules.json
  "$TOP/scripts/rule_page.py" <rules.json >page.md
  while IFS=$'\t' read -r id symptom; do
    grep -F -- "${symptom//|/\\|}" page.md | grep -qF "(#$id)" || fail "the page lacks $id: $symptom"
    assert_has page.md "^### $id\$"
  done < <(jq -r '.[] | select(.defined_at | not) |
    .id + "\t" + (if .symptoms | length > 50 then .symptom_patterns else .symptoms end)[]' rules.json)
  refute_has page.md 'only here'
}

@test "docs/rules.md is current" {
  hipshim rules --json | "$TOP/scripts/rule_page.py" | diff "$TOP/docs/rules.md" - || fail 'run: make docs'
}
