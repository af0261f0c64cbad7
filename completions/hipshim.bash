# bash completion for hipshim. `hipshim --complete` knows the commands, options and values.
# shellcheck shell=bash

_hipshim() {
  local words=() starts=() lines i kept
  # bash parts --format=sh into three words.
  for ((i = 1; i <= COMP_CWORD; i++)); do
    if ((i > 2)) && [[ ${COMP_WORDS[i]} == = || ${COMP_WORDS[i - 1]} == = ]]; then
      words[-1]+=${COMP_WORDS[i]}
    else
      words+=("${COMP_WORDS[i]}") starts+=("$i")
    fi
  done
  mapfile -t lines < <("${COMP_WORDS[0]/#\~\//$HOME/}" --complete "${words[@]}" 2>/dev/null | cut -f1)
  COMPREPLY=()
  case ${lines[0]-} in
  words)
    kept=${words[-1]%"${words[-1]##*=}"}
    for i in "${lines[@]:1}"; do COMPREPLY+=("${i#"$kept"}"); done
    ;;
  command*) _command_offset "${starts[${lines[0]#* } - 1]}" 2>/dev/null || compopt -o default ;;
  files) compopt -o default ;;
  esac
}

complete -F _hipshim hipshim
