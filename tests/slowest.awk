# usage: awk -v count=N -f slowest.awk BATS_FILE... TAP_FILE   Prints the N slowest files and tests of a timed run.
FILENAME ~ /\.bats$/ {
    if (sub(/^@test "/, "") && sub(/" \{$/, "")) {
        gsub(/\\/, "")
        file_of[$0] = FILENAME
    }
    next
}
sub(/^(not )?ok [0-9]+ /, "") && match($0, / in [0-9]+ms( #.*)?$/) {
    seconds = substr($0, RSTART + 4) / 1000
    name = substr($0, 1, RSTART - 1)
    test_seconds[name] += seconds
    gsub(/\\/, "", name)
    file_seconds[name in file_of ? file_of[name] : "(unknown)"] += seconds
}
function print_slowest(title, seconds_of, sorter, key) {
    print "# The slowest " title ", in seconds:"
    fflush()
    sorter = "sort -k 2,2nr | sed " count "q"
    for (key in seconds_of) printf "# %7.1f  %s\n", seconds_of[key], key | sorter
    close(sorter)
}
END {
    print_slowest("files", file_seconds)
    print_slowest("tests", test_seconds)
}
