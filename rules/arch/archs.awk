# Turns archs.ini into the rows of `struct processor`, so that no call has to parse it.
BEGIN { FS = " *= *" }
/^\[/ { printf "%s{.name = \"%s\"", rows++ ? "},\n" : "", substr($0, 2, length($0) - 2); next }
/^;/ || NF < 2 { next }
$1 == "mach" || $1 == "isa" { printf ", .%s = %s", $1, $2; next }
$1 == "wave" { printf ", .wave = %d, .wave_is_fixed = %d", $2, $2 !~ / /; next }
$1 == "features" { n = split($2, names, " "); for (i = 1; i <= n; i++) printf ", .has_%s = true", names[i]; next }
{ printf ", .%s = \"%s\"", $1, $2 }
END { print "}," }
