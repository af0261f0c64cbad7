# Prints hipshim(5) for scdoc, from the manual's pages on settings and site rules. A table becomes a list.

# Markdown's code spans and links, as scdoc's text.
function inline(text,    parts, count, i, result, link) {
  while (match(text, /\[[^][]*\]\([^)]*\)/)) {
    split(substr(text, RSTART + 1, RLENGTH - 2), link, /\]\(|#/)
    if (link[2] ~ /^[-a-z]+\.md$/ && !(("docs/" link[2]) in own_pages)) link[1] = link[1] " (" link[2] ")"
    text = substr(text, 1, RSTART - 1) link[1] substr(text, RSTART + RLENGTH)
  }
  gsub(/[\\*_+]/, "\\\\&", text)
  count = split(text, parts, "`")
  for (i = 1; i <= count; i++) result = result (i % 2 ? parts[i] : "*" parts[i] "*")
  return result
}

function split_row(cells,    count, i) {
  gsub(/\\\|/, "\001")
  count = split($0, cells, / *\| */) - 1
  for (i = 2; i <= count; i++) gsub(/\001/, "|", cells[i])
  return count
}

BEGIN {
  for (i = 1; i < ARGC; i++) own_pages[ARGV[i]]
  print "hipshim(5) \"hipshim\" \"hipshim manual\"\n\n# NAME\n\nhipshim - settings, site rules and files of hipshim"
}

/^```/ { in_code = !in_code; print "```"; next }
in_code { gsub(/\\/, "&&"); print; next }
/^# / { print "\n" toupper($0); next }
sub(/^##+ /, "") { print "## " $0; next }
sub(/^[0-9]+\. /, "") { print ". " inline($0); next }
/^\|-/ { next }
/^\|/ && !columns { columns = split_row(headings); next }
/^\|/ {
  split_row(cells)
  print inline(cells[2])
  for (i = 3; i <= columns; i++)
    if (cells[i] != "") printf "%s%s%s", (i > 3 ? "++\n" : "\t"), (columns > 3 ? headings[i] ": " : ""), inline(cells[i])
  print "\n"
  next
}
{ columns = 0; sub(/^ +/, "  "); print inline($0) }

END { print "\n# SEE ALSO\n\n*hipshim*(1), and the manual's other pages in _PREFIX/share/doc/hipshim/docs_." }
