# Turns order.txt into C: a constant for each listed rule, and a macro that lists the rules in order.
function refuse(why) { printf "%s:%d: %s\n", FILENAME, FNR, why > "/dev/stderr"; failed = 1; exit 1 }
{ sub(/[ \t\r]*(#.*)?$/, "") }
NF == 0 { next }
{ name = $0; gsub(/[][]/, "", name); gsub(/-/, "_", name) }
/^\[[a-z-]+\]$/ { phase = "PHASE_" toupper(name); phases[phase_count++] = phase; ends[phase] = count; next }
!/^[a-z0-9-]+$/ { refuse("expected a rule's id or a [phase]") }
!phase { refuse($0 " has no phase: put it under a [phase] heading") }
seen[name]++ { refuse($0 " is listed twice") }
{
    ends[phase] = ++count
    listed = listed sprintf("    %s_is_listed_in_order_txt = 1,\n", name)
    rules = rules sprintf(" \\\n    %s(%s, \"%s\")", /^rtc-/ ? "HIPRTC_RULE" : "TOOL_RULE", name, $0)
}
END {
    if (failed) exit 1
    printf "enum {\n%s};\n#define EACH_BUILT_IN_RULE(TOOL_RULE, HIPRTC_RULE)%s\n#define BUILT_IN_PHASE_ENDS", listed, rules
    for (i = 0; i < phase_count; i++) printf " %d,", ends[phases[i]]
    printf "\n_Static_assert(PHASE_COUNT == %d", phase_count
    for (i = 0; i < phase_count; i++) printf " && %s == %d", phases[i], i
    print ", \"order.txt must have the phases of enum phase, in the same order\");"
}
