# Other ways to build hipshim, and mistakes that must stop its build.
load ../helper

setup() {
  start_in_sandbox
  cp -R "$TOP"/{Makefile,include,make,rules,scripts,shim} .
}

listed_ids() { sed -E '/^(#|\[|$)/d' rules/order.txt; }

@test "with -flto, the rules and the subcommands keep their order" {
  make -s -j2 CFLAGS='-O1 -flto' build/bin/hipshim build/lib/hipshim/libhipshim-rtc{,-engine}.so
  assert_equal "$(build/bin/hipshim rules --json)" "$(hipshim rules --json)"
  assert_equal "$(build/bin/hipshim --help)" "$(hipshim --help)"
}

@test "the rules run in the order of order.txt, and each has the id under which it is listed" {
  assert_equal "$(hipshim rules --json | jq -r '.[].id')" "$(listed_ids)"
}

@test "a rule that order.txt does not list fails the build, whether it is C or a table" {
  sed -i -E '/^(amdgpu-target|pic)$/d' rules/order.txt
  run ! make -s -k CFLAGS=-O0 build/obj/rules/{arch/amdgpu_target,tables}.o
  assert_output --partial amdgpu_target_is_listed_in_order_txt
  assert_output --partial pic_is_listed_in_order_txt
}

@test "an id in order.txt that has no rule fails the build" {
  rm rules/arch/amdgpu_target.c
  mkdir build
  cp -R "$TEST_BUILD"/{generated,obj} build
  find build -type f -exec touch -d 'next hour' {} +
  run ! make -s build/bin/hipshim
  assert_output --regexp 'undefined .*rule_amdgpu_target'
}

@test "a rule without a phase, a rule that is listed twice and an unknown phase each fail the build" {
  local target=build/generated/rule_order.h
  { echo amdgpu-target && grep -vx amdgpu-target "$TOP/rules/order.txt"; } >rules/order.txt
  run ! make -s $target
  assert_output --partial 'order.txt:1: amdgpu-target has no phase'
  { cat "$TOP/rules/order.txt" && echo pic; } >rules/order.txt
  run ! make -s $target
  assert_output --partial 'pic is listed twice'
  sed 's/^\[headers\]/[heders]/' "$TOP/rules/order.txt" >rules/order.txt
  run ! make -s build/obj/rules/built_in.o
  assert_output --partial PHASE_HEDERS
}

@test "check-layers catches an include from a later folder, from a peer, or by a relative path" {
  scripts/check-layers
  while IFS='|' read -r file header message; do
    write "$file" "#include \"$header\""
    run ! scripts/check-layers
    assert_output --partial "$file:1: $message"
    rm "$file"
  done <<'MISTAKES'
shim/base/new.c|engine/plan.h|base/ may not include engine/
shim/inspect/links/new.h|rules/built_in.h|inspect/ may not include rules/
rules/arch/new.c|wrapper/call.h|rules/ may not include wrapper/
shim/rtc/new.c|wrapper/call.h|rtc/ may not include wrapper/
shim/base/new.c|../engine/plan.h|include a header by its path
shim/loose.c|base/text.h|this file is in none of the layers
MISTAKES
}

@test "check-links catches a missing page or heading, and a page that the README leaves out" {
  cp -r "$TOP"/{README.md,CHANGELOG.md,LICENSE,docs,man,packaging,tests} .
  scripts/check-links
  page=docs/new
  write $page.md '# New' '[a](gone.md) [b](safety.md#gone) [c](#new) [d](safety.md#probes)'
  write shim/new.h "/* See $page-too.md. */"
  run ! scripts/check-links
  assert_equal "$(sort <<<"$output")" "README.md: there is no link to $page.md
$page.md:2: there is no ${page%new}gone.md
$page.md:2: there is no docs/safety.md#gone
shim/new.h:1: there is no $page-too.md"
}
