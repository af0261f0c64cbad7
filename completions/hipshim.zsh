#compdef hipshim
# `hipshim --complete` knows the commands, options and values.

local -a lines candidates
lines=("${(@f)$(${(Q)~words[1]} --complete "${(@Q)words[2,CURRENT]}" 2>/dev/null)}")
case $lines[1] in
  words)
    candidates=("${(@)${(@)lines[2,-1]%$'\t'}/$'\t'/:}")
    _describe argument candidates
    ;;
  command*)
    local before=${lines[1]#* }
    shift $before words
    (( CURRENT -= before ))
    _normal
    ;;
  files) _files ;;
esac
