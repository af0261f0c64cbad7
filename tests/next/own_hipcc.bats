# The hipcc and hipconfig that hipshim supplies, against the real ones of ROCm 7.2.
load ../helper

# On a copy of the therock toolchain. Its real tools move to /opt/rocm/real, from where they find the same root.
without_hipcc() {
  use_toolchain therock
  use_private_copy
  mkdir "$OPT/rocm/real"
  mv "$OPT"/rocm/bin/{hipcc,hipconfig} "$OPT/rocm/real"
  OWN=("$TEST_PREFIX/bin/hipshim" exec)
}

@test "own hipcc: clang gets the same arguments as from the real one, on generated command lines" {
  without_hipcc
  HIPSHIM_MODE=off run -0 bare python3 - 300 /opt/rocm/real/hipcc "${OWN[@]}" /opt/rocm/bin/hipcc \
    <"$BATS_TEST_DIRNAME/compare_hipcc.py"
  assert_output '300 of 300 agree'
}

@test "own hipcc: objects, code objects and programs equal the real one's" {
  without_hipcc
  cp "$TOP"/tests/fixtures/rdc/* "$TOP/tests/fixtures/kernel.hip" .
  mv kernel.hip kernel.cu
  write plain.c 'int sum(int n) { int s = 0; while (n) s += n--; return s; }'
  # shellcheck disable=SC2016 # the toolchain's shell expands them
  write build.sh 'set -e' '"$@" --offload-arch=gfx90a -cuid=x -c kernel.cu plain.c' \
    '"$@" --offload-arch=gfx90a -cuid=x -nogpuinc --genco callee.hip -o callee.co' \
    '"$@" --offload-arch=gfx90a -cuid=x -fPIC -nogpuinc -c callee.hip' '"$@" -shared callee.o -o callee.so'
  bare sh build.sh /opt/rocm/real/hipcc
  mkdir real && mv kernel.o plain.o callee.{co,o,so} real
  bare sh build.sh "${OWN[@]}" hipcc
  for product in real/*; do cmp "$product" "${product#real/}"; done
  assert_archs kernel.o gfx90a
  assert_equal "$(fired_rules)" own-hipcc
}

@test "own hipcc and hipconfig: the answers are the real ones'" {
  without_hipcc
  for option in --version --short-version --cxxflags --ldflags ''; do
    assert_equal "$(bare "${OWN[@]}" hipcc $option)" "$(bare /opt/rocm/real/hipcc $option)"
  done
  for option in -p --path -R --rocmpath -c -compiler --platform --P -r -v --version; do
    assert_equal "$(bare "${OWN[@]}" hipconfig $option -n -v)" "$(bare /opt/rocm/real/hipconfig $option -n -v)"
  done
  assert_equal "$(bare "${OWN[@]}" hipconfig --hipclangpath)" /opt/rocm/lib/llvm/bin
  run -0 bare "${OWN[@]}" hipconfig
  assert_line --regexp '^HIP version: [0-9]+\.[0-9]+\.[0-9]+'
  assert_line 'ROCM_PATH          :/opt/rocm'
  assert_nothing_logged
}

@test "own-hipcc: the log has clang's arguments, and the other rules apply" {
  use_toolchain therock24
  fixture tiny.hip
  HIPSHIM_ARCH=gfx942 launched hipcc -nogpuinc -Xcompiler -fPIC -c tiny.hip
  assert_archs tiny.o gfx942
  assert_equal "$(jq -r '[.real] + .clang_argv | join(" ")' "$HIPSHIM_LOG")" \
    '/opt/rocm/lib/llvm/bin/clang++ --offload-arch=gfx942 -O3 -nogpuinc -fPIC -c -x hip tiny.hip'
  run -0 hipshim log --full
  assert_line --partial 'runs:   /opt/rocm/lib/llvm/bin/clang++ --offload-arch=gfx942 -O3'
}

@test "own hipcc: it works in audit mode, is refused in strict mode, and can be disabled" {
  use_toolchain therock24
  fixture tiny.hip
  compile=(hipcc -nogpuinc --offload-arch=gfx90a -c tiny.hip)
  HIPSHIM_MODE=strict run -3 launched "${compile[@]}"
  HIPSHIM_DISABLE=own-hipcc run -127 launched "${compile[@]}"
  assert_output --partial 'the rule own-hipcc is disabled'
  refute [ -e tiny.o ]
  HIPSHIM_MODE=audit launched "${compile[@]}"
  assert_archs tiny.o gfx90a
}

@test "own hipcc: a ROCm's real hipcc is used, and a wrong path stays wrong" {
  use_toolchain therock
  fixture tiny.hip
  leaves_alone any hipcc --offload-arch=gfx90a -c tiny.hip
  use_toolchain therock24
  run -127 launched /opt/other/bin/hipcc --version
}
