# What the log says.

# Without what `hipshim run` itself supplies, which it logs under its own name.
fired_rules() { [[ ! -s $HIPSHIM_LOG ]] || jq -r 'select(.tool != "hipshim") | .changes[].rule' "$HIPSHIM_LOG" | sort -u; }

assert_fired() { grep -qxF "$1" <<<"$(fired_rules)" || fail "$1 did not fire; these did: $(fired_rules)"; }

refute_fired() { ! grep -qxF "$1" <<<"$(fired_rules)" || fail "$1 fired: $(cat "$HIPSHIM_LOG")"; }

assert_nothing_logged() { assert_equal "$(fired_rules)" ''; }
