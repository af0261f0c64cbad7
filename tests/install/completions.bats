load ../helper

# expect TYPED COMPLETED: adds a line to try.
expect() { typed+=("hipshim $1") completed+=("hipshim $2"); }

setup() {
  start_in_sandbox
  touch build.log
  typed=() completed=()
  for command in $(subcommands); do
    for option in $(options_of "$command"); do expect "$command ${option%?}" "$command $option"; done
  done
  expect diag diagnose
  expect --ver --version
  expect 'help diag' 'help diagnose'
  expect 'rules arch-ret' 'rules arch-retired'
  expect 'log --rule abi-version,arch-ret' 'log --rule abi-version,arch-retired'
  expect 'verify --arch=gfx90a,gfx95' 'verify --arch=gfx90a,gfx950'
  expect 'env --format d' 'env --format docker'
  expect 'env --rtc --format=d' 'env --rtc --format=docker'
  expect 'diagnose --json bui' 'diagnose --json build.log'
  expect 'run --rtc -- sha256su' 'run --rtc -- sha256sum'
  expect 'exec hipshim diag' 'exec hipshim diagnose'
  expect 'explain -- nothing-known bui' 'explain -- nothing-known build.log'
}

assert_completes_in() {
  python3 "$TOP/tests/install/press_tab.py" "$1" "$TEST_PREFIX" "${typed[@]}" >lines
  diff <(printf '%s\n' "${completed[@]}") lines
}

@test "completion: bash completes commands, every option, values, files and wrapped commands" {
  assert_completes_in bash
}

@test "completion: so does zsh" {
  assert_completes_in zsh
}

@test "completion: so does fish" {
  assert_completes_in fish
}

@test "completion: offers exactly the commands of --help and the ids of hipshim rules" {
  assert_equal "$(hipshim --complete '' | sed 1d | cut -f1)" "$(listed_subcommands)"
  assert_equal "$(hipshim --complete rules '' | sed 1d | cut -f1)" "$(hipshim rules --json | jq -r '.[].id')"
}
