# Current releases of ccache and sccache. tests/reach/caches.bats has Debian's.
load ../helper

setup() {
  start_with_caches
  use_conda_env caches
  unset CONDA_PREFIX
  mkdir bin
  ln -s "$VENV"/bin/{ccache,sccache} bin
  PATH=$PWD/bin:$PATH
}

teardown() { stop_sccache; }

@test "current ccache: in front with PATH alone it hits, and follows each setting" { check_ccache_before_path; }

@test "current ccache: in front in depend mode it stores nothing" { check_ccache_in_depend_mode; }

@test "current sccache: in front with PATH alone it hits, follows each setting and keeps device code" {
  check_sccache_before_path
}

@test "current sccache: in front under run, a .cpp file keeps its device code, and a repeat is a hit" {
  check_sccache_under_run
  shimmed sccache hipcc "${QUICK[@]}" k.cpp -o k.o
  assert_archs k.o gfx90a
  assert_equal "$(sccache_hits)" 1
}

@test "current sccache: in front of nvcc, the rules still apply" {
  start_sccache
  write k.cu '__global__ void k(int *p) { *p = 1; }'
  write_sections_rule
  HIPSHIM_CONFIG=$PWD/sections.ini under_run --cuda sccache nvcc -MD -MF k.d -c k.cu -o 'k 1.o'
  assert_archs 'k 1.o' gfx90a
  assert_fired site-sections
  assert grep -q cuda_runtime.h k.d
}

@test "no current cache serves the objects of an attached clang after its upgrade" { check_upgrade_of_attached_clang; }

@test "current ccache: a check on its command line does not hide the settings" {
  touch -d 2020-01-01 k.cpp
  bare ccache compiler_check=none hipcc "${QUICK[@]}" k.cpp
  shimmed ccache compiler_check=none hipcc "${QUICK[@]}" k.cpp
  assert_archs k.o gfx90a
}
