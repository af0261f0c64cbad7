# Prints each file as {"NAME", "TEXT"}, in C. Comments become empty lines, so that line numbers stay right.
FNR == 1 { printf "%s{\"%s\",\n", (NR > 1 ? "},\n" : ""), FILENAME }
/^#/ { $0 = "" }
{ gsub(/[\\"?]/, "\\\\&"); print "\"" $0 "\\n\"" }
END { print "}," }
