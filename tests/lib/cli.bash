# The hipshim command as a person meets it.

# on_terminal COMMAND...: runs it with a terminal of 80 columns for its output.
on_terminal() { TERM=${TERM_TYPE:-xterm} SHELL=/bin/bash script -qec "stty cols 80; ${*@Q}" /dev/null; }

listed_subcommands() { hipshim --help | awk '/^  [a-z]/ { print $1 }'; }

subcommands() { listed_subcommands && printf '%s\n' fingerprint setup; }

options_of() { hipshim "$1" --help | sed -nE 's/^ +(-[a-zA-Z], )?(--[-a-z]+).*/\2/p'; }

# failure_of COMMAND...: it fails without the shim, and ./build.log has all that it printed.
failure_of() { ! bare "$@" >build.log 2>&1 || fail "it should have failed: $*"; }

# assert_causes FILE ID...: diagnose names exactly these, in this order, apart from alternatives.
assert_causes() {
  assert_equal "$(hipshim diagnose --json "$1" | jq -r '[.causes[] | select(.alternative | not).id] | join(" ")')" "${*:2}"
}

# code_blocks FILE [LANGUAGE]: the text between its fences.
code_blocks() { awk -v opening="${2:-}" '/^```/ { on = !fenced && substr($0, 4) == opening; fenced = !fenced; next } on' "$1"; }
