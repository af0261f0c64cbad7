load ../helper

# rule LINE...: the config file is one rule, `mine`, with these lines.
rule() { site '[rule mine]' 'reason = Because.' "$@"; }

fires() { assert_equal "$* $(record_of "$@" | jq 'any(.changes[]; .rule == "mine")')" "$* true"; }

setup() {
  start_in_sandbox
  fixture tiny.hip main.cpp
}

@test "a site rule cures a build, and is logged, explained and switched like any other" {
  rule 'drop = --vendor-flag <*>' 'add = -DSITE=1'
  write t.hip '#if SITE != 1' '#error' '#endif'
  local compile=(hipcc --offload-arch=gfx90a --vendor-flag 7 -fsyntax-only t.hip)
  cures mine --vendor-flag "${compile[@]}"
  assert_equal "$(jq -c '[.changes[] | select(.reason == "Because.") | [.action, .old // .new]]' "$HIPSHIM_LOG")" \
    '[["drop","--vendor-flag"],["drop","7"],["add","-DSITE=1"]]'
  run -0 hipshim explain -- "${compile[@]}"
  assert_output --partial 'mine: Because.'
  HIPSHIM_MODE=strict run -3 shimmed "${compile[@]}"
  assert_output --partial '[mine] Because.'
  HIPSHIM_MODE=audit run -1 shimmed "${compile[@]}"
  HIPSHIM_DISABLE=mine leaves_alone any "${compile[@]}"
}

@test "an opt-in site rule waits to be enabled, by a variable or by a line above it" {
  rule 'opt-in = Yes' 'add = -DA'
  keeps -O2
  HIPSHIM_ENABLE=mine fires hipcc -c tiny.hip
  sed -i '1i enable = mine' site.ini
  fires hipcc -c tiny.hip
}

@test "diagnose finds a site rule by its symptom" {
  rule 'symptom = vendor.h: * is too old' 'add = -DA'
  write build.log 'error: vendor.h: version 3 is too old'
  assert_causes build.log mine
}

@test "tool: without it a rule keeps to HIP commands" {
  rule 'add = -DA'
  fires hipcc -c main.cpp
  fires clang++-19 -c tiny.hip
  for tool in clang++-19 g++; do leaves_alone any $tool -c main.cpp; done
  leaves_alone any hipcc --version
  rule 'tool = clang, cc' 'add = -DA'
  for tool in clang++-19 g++; do fires $tool -c main.cpp; done
  leaves_alone mine hipcc -c main.cpp
  rule 'drop = --threads 8' 'tool = lld'
  assert_equal "$(rewritten ld.lld-19 --threads=8 --threads 8 --threads 4 a.o)" '--threads 4 a.o'
}

@test "stage and language choose the commands" {
  rule 'stage = link' 'add = -lown'
  fires hipcc main.o
  fires hipcc tiny.hip
  leaves_alone mine hipcc -c tiny.hip
  rule 'stage = compile' 'language = c' 'add = -DA'
  fires hipcc plain.c
  leaves_alone mine hipcc -E plain.c
  leaves_alone mine hipcc -c tiny.hip
  rule 'stage = device' 'add = -DA'
  fires hipcc -fgpu-rdc main.o
  leaves_alone mine hipcc --cuda-host-only -c tiny.hip
}

@test "argument and unless: every line must hold, by any of its patterns" {
  rule 'argument = -O2 -O3' 'argument = *tiny.hip' 'unless = -DSAFE' 'add = -fno-unroll-loops'
  fires hipcc -O3 -c tiny.hip
  leaves_alone mine hipcc -O1 -c tiny.hip
  leaves_alone mine hipcc -O3 -c main.cpp -o tiny.hip
  leaves_alone mine hipcc -O3 -D SAFE -c tiny.hip
}

@test "arch: it sees the archs that the built-in rules settled on" {
  rule 'arch = GFX90A, gfx11*' 'add = -DA'
  fires hipcc --offload-arch=gfx908,gfx90a:xnack- -c tiny.hip
  HIPSHIM_ARCH=gfx1100 fires hipcc -c tiny.hip
  leaves_alone mine hipcc --offload-arch=gfx908 -c tiny.hip
  rule 'arch = gfx90a:xnack+' 'add = -DA'
  leaves_alone mine hipcc --offload-arch=gfx90a:xnack- -c tiny.hip
}

@test "versions: bounds are inclusive, and as exact as they are written" {
  for bound in 'min-clang = 15' 'max-clang = 15' 'min-clang = 9' 'max-clang = 15.0.6' 'max-rocm = 5.2' 'min-rocm = 5'; do
    rule "$bound" 'add = -DA'
    fires hipcc -c tiny.hip
  done
  for bound in 'min-clang = 16' 'max-clang = 15.0.5' 'min-rocm = 5.10' 'max-rocm = 4'; do
    rule "$bound" 'add = -DA'
    leaves_alone mine hipcc -c tiny.hip
  done
  rule 'tool = cc' 'max-clang = 99' 'add = -DA'
  leaves_alone mine g++ -c main.cpp
}

@test "drop: an option goes with its value and its -Xarch_, and a value alone never matches" {
  rule 'keep = -fown-good' 'drop = -fown-*, -DOLD*, -mllvm -slow, -f(no-)both, -MF'
  maps '-fown-a -fown-good -Xarch_device -fown-b -D OLD=1 -DOLDER -fboth -fno-both -MF x.d' -fown-good
  maps '-mllvm -slow -mllvm=-slow -mllvm -quick -MT -fown-a' '-mllvm -quick -MT -fown-a'
}

@test "replace: placeholders, passes, and a replacement that holds its own pattern" {
  rule 'replace = -Ofast -O3 => -O2' 'replace = --paths <*> => -isystem {item}' \
    'replace = -I/old/* => -I/new/{value}' 'replace = -fa => -fb {match} -fc' 'replace = -fd => -fe -ff'
  maps '-Ofast --paths a,b' '-O2 -isystem a -isystem b'
  maps '-I/old/x -I /old/y' '-I/new/x -I/new/y'
  maps -fa '-fb -fa -fc'
  maps '-Xarch_device -fd' '-Xarch_device -fe -Xarch_device -ff'
}

@test "add: only what is missing, with quotes as in a shell, and as text" {
  # shellcheck disable=SC2016 # it must stay text
  rule 'add = -O2 -mllvm -own "-DTEXT=a  $(b);%s"'
  # shellcheck disable=SC2016
  assert_equal "$(record_of hipcc --offload-arch=gfx90a -mllvm -other -O2 -c tiny.hip | jq -c '.argv_out[6:]')" \
    '["-mllvm","-own","-DTEXT=a  $(b);%s"]'
}

@test "setenv and unsetenv reach the tool, and change nothing that is so already" {
  write 'own headers/own.h' ''
  write t.c '#include <own.h>' '#if __has_include(<stale.h>)' '#error' '#endif'
  write stale/stale.h ''
  rule 'tool = cc' "setenv = CPATH = \"$PWD/own headers\"" 'unsetenv = C_INCLUDE_PATH'
  C_INCLUDE_PATH=stale hipshim exec cc -fsyntax-only t.c
  assert_equal "$(jq -c '[.changes[].action]' "$HIPSHIM_LOG")" '["setenv","unsetenv"]'
  CPATH="$PWD/own headers" leaves_alone any cc -fsyntax-only t.c
}

@test "a [when] adds its conditions to those of its rule" {
  rule 'stage = compile' 'drop = -fa' '[when]' 'argument = -g' 'drop = -fb'
  maps '-fa -fb' -fb
  maps '-g -fa -fb' -g
  leaves_alone mine hipcc -g -fb main.o
}

@test "an earlier phase lets the built-in rules see what a site rule wrote" {
  rule 'phase = foreign' 'replace = --gpu <*> => --offload-arch={value}'
  assert_equal "$(HIPSHIM_ARCH=gfx908 rewritten hipcc --gpu gfx90a -c tiny.hip)" '--offload-arch=gfx90a -c tiny.hip'
}

@test "rules run in the order in which they are read, and a stronger file's takes the place of its namesake" {
  write "$HOME/.config/hipshim/rules.ini" '[rule first]' 'reason = First.' 'replace = -fa => -fb' \
    '[rule mine]' 'reason = Weaker.' 'add = -DWEAKER'
  rule 'replace = -fb => -fc'
  maps -fa -fc
}

@test "the tables scan 50,000 arguments within the CPU cap" {
  rule 'drop = -fown-* *.junk'
  printf -- '%s\n' -fno-tree-other{1..25000} -lib{1..25000} >flags
  capped 512 hipshim explain --json -- hipcc --offload-arch=gfx90a -c tiny.hip @flags -fipa-pta --threads 4 -fown-a >record
  assert_equal "$(jq '.argv_out | length' record)" 50003
}

@test "the manual's examples are rules that load" {
  awk '/^```/ { inside = $0 == "```ini"; next } inside' "$TOP"/docs/{settings,site-rules}.md >site.ini
  HIPSHIM_CONFIG=site.ini run -0 hipshim rules --json
  assert_equal "$(jq 'map(select(.defined_at)) | length' <<<"$output")" "$(grep -c '^\[rule ' site.ini)"
}
