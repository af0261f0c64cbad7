# The table of processors against the newest clang, and archs that hipshim has not heard of.
load ../helper

setup() {
  start_in_sandbox
  use_toolchain therock24
  fixture tiny.hip
}

# The processors of archs.ini that clang should still have, as describe_processors prints them.
table_rows() {
  awk -F ' *= *' 'function flush() { if (name && !row["successor"]) print name, row["mach"], row["wave"] ":" row["features"] }
    /^\[/ { flush(); name = substr($0, 2, length($0) - 2); delete row }
    /^[a-z]/ { row[$1] = $2 }
    END { flush() }' "$TOP/rules/arch/archs.ini" | sort
}

@test "archs.ini: it has the newest clang's processors, with their numbers, wavefronts and features" {
  cp "$BATS_TEST_DIRNAME/describe_processors" .
  bare ./describe_processors clang-24 | sort >clang.rows
  assert [ "$(wc -l <clang.rows)" -gt 50 ]
  diff <(table_rows) clang.rows
}

@test "archs: the new processors pass through every source of archs" {
  compile=(amdclang++ -nogpuinc -nogpulib -c tiny.hip)
  HIPSHIM_ARCH='GFX1250-strict;gfx1310 gfx11-7-generic' shimmed "${compile[@]}"
  assert_archs tiny.o gfx1250-strict gfx1310 gfx11-7-generic
  hipshim verify --arch gfx1250-strict,gfx1310,gfx1171 tiny.o
  PYTORCH_ROCM_ARCH='gfx1170;gfx13-generic' shimmed "${compile[@]}"
  assert_archs tiny.o gfx1170 gfx13-generic
}

@test "arch-features: gfx1250 loses a feature that this clang rejects" {
  cures arch-features "invalid target ID 'gfx1250:sramecc+'" \
    amdclang++ -nogpuinc -nogpulib --offload-arch=gfx1250:sramecc+ -c tiny.hip
  assert_archs tiny.o gfx1250
}

@test "arch-list: a family name builds for its processors" {
  cures arch-list gfx110X-all amdclang++ -nogpuinc --offload-arch=gfx110X-all -c tiny.hip
  assert_archs tiny.o gfx1100 gfx1101 gfx1102 gfx1103
  hipshim verify --arch gfx110X-all tiny.o
}
