load ../helper

setup() {
  start_in_sandbox
  fixture kernel.hip
}

# assert_attach_cures TOOL...: each is cured and logged once, and compiles what needs no cure as it did bare.
assert_attach_cures() {
  local tool before compile=(-g -frecord-command-line -cuid=fixed --cuda-host-only -c kernel.hip)
  for tool; do bare "$tool" --offload-arch=gfx90a "${compile[@]}" -o out.o && mv out.o "bare${tool//\//-}.o"; done
  before=$(snapshot "$OPT")
  bare hipshim attach
  for tool; do
    HIPSHIM_MODE=audit HIPSHIM_LOG=off bare "$tool" --offload-arch=gfx90a "${compile[@]}" -o out.o
    cmp out.o "bare${tool//\//-}.o"
    bare "$tool" --offload-arch=gfx940 -c kernel.hip
    assert_archs kernel.o gfx942
    assert_logged_once arch-retired
  done
  bare hipshim detach
  assert_equal "$(snapshot "$OPT")" "$before"
}

@test "attach: TheRock's layout, through hipcc and amdllvm" {
  use_toolchain therock && use_private_copy
  assert_attach_cures /opt/rocm/bin/{hipcc,amdclang++}
}

@test "attach: pip's ROCm, through its Python scripts and the core package's stubs" {
  use_toolchain pip
  bare hipcc --version
  core=$(cd "$OPT" && echo venv/lib/python3*/site-packages/_rocm_sdk_core)
  assert_attach_cures hipcc "/opt/$core/lib/llvm/bin/amdclang++"
}

@test "attach: a fresh pip environment is unpacked first, so its first build is cured" {
  use_toolchain pip
  run -0 bare hipshim attach --root /opt/venv
  assert_line --regexp '^attached .*/_rocm_sdk_devel/bin/hipcc$'
  bare env -i PATH=/usr/bin /opt/venv/bin/hipcc --offload-arch=gfx940 -c kernel.hip
  assert_archs kernel.o gfx942
}

@test "attach: a ROCm without hipcc gets one, with or without hipshim run" {
  use_toolchain therock24 && use_private_copy
  before=$(snapshot "$OPT")
  bare hipshim attach
  assert_equal "$(bare hipconfig --rocmpath)" /opt/rocm
  for way in bare shimmed; do
    $way /opt/rocm/bin/hipcc --offload-arch=gfx940 -c kernel.hip
    assert_archs kernel.o gfx942
    assert_logged_once arch-retired
  done
  bare hipshim detach
  assert_equal "$(snapshot "$OPT")" "$before"
}

@test "doctor: on pip's ROCm the PATH prefix misses PyTorch, and attach reaches it" {
  use_toolchain pip
  export HIPSHIM_ARCH=gfx90a
  run -0 with_path hipshim doctor
  assert_line --regexp '^  PyTorch +no '
  assert_line --partial 'PATH alone cannot'
  bare hipshim attach
  run -0 bare hipshim doctor
  assert_line --regexp '^  PyTorch +yes '
  assert_line --regexp '^  CuPy +yes '
}
