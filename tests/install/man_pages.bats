load ../helper

page() { MANWIDTH=200 man -M "$TEST_PREFIX/share/man" "$1" hipshim; }

# The part of hipshim(1) below the heading of one command.
part_about() { page 1 | awk -v name="$1" '/^ {0,3}[^ ]/ || /^   [^ ]/ { on = $1 == "hipshim" && $2 == name } on'; }

@test "man: both pages are installed and format without a warning" {
  for section in 1 5; do
    run -0 --separate-stderr man --warnings -M "$TEST_PREFIX/share/man" $section hipshim
    assert_line --regexp '^ +hipshim - '
    # shellcheck disable=SC2154 # run sets it
    assert_equal "$stderr" ''
  done
}

@test "man: hipshim(1) has every command, and under each exactly its options" {
  assert_equal "$(page 1 | sed -nE 's/^   hipshim ([a-z]+).*/\1/p' | sort)" "$(subcommands | sort)"
  for command in $(subcommands); do
    assert_equal "$command: $(part_about "$command" | grep -E '^ {7}--' | grep -oP '(^ {7}|, )\K--[-a-z]+' | sort | xargs)" \
      "$command: $(options_of "$command" | grep -vx -- --help | sort | xargs)"
  done
}

@test "man: hipshim(5) has every variable, and keeps the manual's punctuation" {
  page 5 >page.txt
  assert_equal "$(grep -oP '^ {7}\KHIPSHIM_[A-Z_]+$' page.txt | sort)" \
    "$(grep -oE 'HIPSHIM_[A-Z_]+' "$TOP/shim/config/settings.c" | sort -u)"
  assert_has page.txt '^ +-arch <sm_\*\|native>$'
}

@test "man: hipshim(5) has every key that a site rule can have" {
  page 5 | sed -n '/^SITE RULES/,/^SEE ALSO/p' >page.txt
  write site.ini '[rule mine]' 'no-such-key = 1'
  HIPSHIM_CONFIG=site.ini run -2 hipshim rules
  assert_output --regexp '\(reason, .*\)$'
  for key in $(tr -d ',)' <<<"${output##*(}"); do assert_has page.txt "^ {7}(.*, )?$key(,| =|\$)"; done
}
