load ../helper

setup() {
  start_in_sandbox
  fixture tiny.hip
}

archs() { rewritten hipcc "$@" -c tiny.hip | grep -oP -- '--offload-arch=\K\S+' | xargs; }

mode() { record_of cc -c tiny.hip | jq -r .mode; }

is_on() { hipshim rules --json "$1" | jq .enabled; }

@test "an arch list may have any separator, letter case, quotes and order of features" {
  for list in 'gfx90a:sramecc+:xnack-,gfx908' ' GFX90A:XNACK-:SRAMECC+ ; Gfx908;' $'"gfx90a:xnack-:sramecc+\tgfx908"\r'; do
    assert_equal "$(HIPSHIM_ARCH=$list archs)" 'gfx90a:sramecc+:xnack- gfx908'
    site "arch = $list"
    assert_equal "$(archs)" 'gfx90a:sramecc+:xnack- gfx908'
    unset HIPSHIM_CONFIG
  done
}

@test "each mode and policy is read in any letter case, with blanks or quotes around it" {
  for word in fix audit strict off; do
    assert_equal "$(HIPSHIM_MODE=" ${word^^}"$'\r' mode)" $word
    assert_equal "$(HIPSHIM_MODE="'${word^}'" mode)" $word
  done
  export HIPSHIM_ARCH=gfx90a
  assert_equal "$(HIPSHIM_ARCH_POLICY=Fill archs --offload-arch=gfx908)" gfx908
  assert_equal "$(HIPSHIM_ARCH_POLICY='ADD ' archs --offload-arch=gfx908)" 'gfx908 gfx90a'
  assert_equal "$(HIPSHIM_ARCH_POLICY='"replace"' archs --offload-arch=gfx908)" gfx90a
}

@test "an empty variable counts as unset" {
  site 'mode = audit'
  assert_equal "$(HIPSHIM_MODE='' mode)" audit
  assert_equal "$(HIPSHIM_MODE=' ' HIPSHIM_ENABLE='' HIPSHIM_LOG='' mode)" audit
  assert_equal "$(HIPSHIM_CONFIG='' mode)" fix
}

@test "rule ids may have any separator, letter case, and _ for -" {
  export HIPSHIM_DISABLE='Arch_Fill; NVCC-FLAGS,' HIPSHIM_ENABLE=' PIC '
  assert_equal "$(is_on arch-fill) $(is_on nvcc-flags) $(is_on pic) $(is_on arch-list)" 'false false true true'
}

@test "a file reads the same however it was saved" {
  local clean=$'[hipshim]\nmode = audit\narch = gfx90a, gfx908\n[rule mine]\nreason = Mine.\nadd = -DMine\n'
  local wanted='["audit","-c tiny.hip --offload-arch=gfx90a --offload-arch=gfx908 -DMine","Mine."]'
  export HIPSHIM_CONFIG=$PWD/site.ini
  for text in "$clean" "${clean//$'\n'/$'\r\n'}" "${clean//$'\n'/$'\r'}" $'\xef\xbb\xbf'"$clean" "${clean%$'\n'}" \
    "${clean//$'\n'/$' \t\n\n  '}" "${clean// = /=}" "${clean// = /: }" "${clean#*$'\n'}" \
    "${clean//$'\n'/$'\n; a comment\n# another\n'}" \
    $'[ Settings ]\nHIPSHIM_MODE = "Audit" ; why\nARCH = GFX90A ; gfx908 # why\n[RULE  Mine]\nReason = Mine.\nADD = -DMine # why\n'; do
    printf %s "$text" >site.ini
    assert_equal "$(record_of hipcc -c tiny.hip | jq -c '[.mode, (.argv_out | join(" ")), .changes[-1].reason]')" "$wanted"
  done
}

@test "a long line is read whole" {
  site "arch = $(printf 'gfx90a,%5000s' '') gfx908"
  assert_equal "$(archs)" 'gfx90a gfx908'
}

@test "a log in a file is named from that file's folder, less quotes and comment" {
  unset HIPSHIM_LOG
  write conf/site.ini 'arch = gfx90a' 'log = "logs/my #1.jsonl"  # where'
  HIPSHIM_CONFIG=conf/site.ini hipshim exec hipcc -fsyntax-only tiny.hip
  assert_has 'conf/logs/my #1.jsonl' arch-fill
}

@test "HIPSHIM_CONFIG may carry the quotes and carriage return of an env file" {
  write site.ini 'mode = audit'
  assert_equal "$(HIPSHIM_CONFIG="\"$PWD/site.ini\""$'\r' mode)" audit
}

@test "the environment wins over HIPSHIM_CONFIG, that over the user's folder, and that over /etc" {
  mkdir -p etc/hipshim
  cp -R /etc/alternatives etc
  write etc/hipshim/config.ini 'mode = strict'
  mount_over /etc etc
  assert_equal "$(mode)" strict
  write "$HOME/.config/hipshim/config.ini" 'mode = audit'
  assert_equal "$(mode)" audit
  site 'mode = off'
  assert_equal "$(mode)" off
  assert_equal "$(HIPSHIM_MODE=fix mode)" fix
}

@test "a stronger place overrides only what it names, and switches rule by rule" {
  write "$HOME/.config/hipshim/config.ini" 'arch = gfx908' 'disable = nvcc-flags, arch-list' 'enable = pic'
  site 'mode = audit' 'enable = nvcc-flags'
  export HIPSHIM_DISABLE=pic
  assert_equal "$(archs) $(is_on nvcc-flags) $(is_on arch-list) $(is_on pic)" 'gfx908 true false false'
}

@test "a folder's files are read in the order of their names, and its other files not at all" {
  export XDG_CONFIG_HOME=$PWD/xdg
  write xdg/hipshim/10-first.ini 'mode = strict' 'enable = pic'
  write xdg/hipshim/20-second.conf 'mode = audit'
  for other in .hidden.ini config.ini~ config.ini.dpkg-old notes.txt; do write xdg/hipshim/$other nonsense; done
  assert_equal "$(mode) $(is_on pic)" 'audit true'
  assert_equal "$(XDG_CONFIG_HOME='' HIPSHIM_CONFIG=xdg/hipshim mode)" audit
}

@test "nothing is read from the working directory" {
  for name in hipshim.ini .hipshim.ini config.ini hipshim/config.ini .config/hipshim/config.ini; do
    write $name 'mode = off'
  done
  assert_equal "$(mode)" fix
  assert_equal "$(XDG_CONFIG_HOME=. HOME=. mode)" fix
}
