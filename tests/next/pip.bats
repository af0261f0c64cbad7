# ROCm from pip, and headers in include/hipccl.
load ../helper

setup() {
  start_in_sandbox
  use_toolchain pip
  SITE=$(echo "$OPT"/venv/lib/python3.*/site-packages)
  CORE=/opt${SITE#"$OPT"}/_rocm_sdk_core
  write version.cpp '#include <rocprim/rocprim_version.hpp>' 'int version = ROCPRIM_VERSION;'
  write version.hip "$(cat version.cpp)" '__attribute__((device)) int answer = 42;'
}

attached() { hipshim_in_toolchain attach >/dev/null && bare "$@"; }

# first_build WAY: it needs the devel package and a cure.
first_build() {
  refute [ -e "$SITE/_rocm_sdk_devel" ]
  "$1" hipcc --offload-arch=gfx940 -c version.hip
  assert_archs version.o gfx942
  assert_equal "$(fired_rules)" arch-retired
  "$1" amdclang++ -nogpuinc --offload-arch=gfx941 -I"${CORE/core/devel}/include" -c version.hip
  assert_archs version.o gfx942
}

@test "pip: the first build in a fresh environment works under run" { first_build shimmed; }
@test "pip: the first build in a fresh environment works with PATH alone" { first_build with_path; }
@test "pip: the first build in a fresh environment works after attach" { first_build attached; }
@test "pip: the first build in a fresh environment works with hipshim as the launcher" { first_build launched; }

@test "pip: the core tree's own hipcc is reached too, as PyTorch calls it" {
  for way in shimmed attached; do
    rm -f version.o "$HIPSHIM_LOG"
    $way "$CORE/bin/hipcc" --offload-arch=gfx940 -c version.hip
    assert_archs version.o gfx942
    assert_fired pip-sdk-devel
  done
}

@test "pip-sdk-devel: a header that only the devel tree has, for each compiler" {
  export ROCM_PATH=$CORE
  cures_by launched pip-sdk-devel 'rocprim_version.hpp: No such file' c++ -I "$CORE/include" -c version.cpp
  nm version.o | grep -q ' D version'
  cures_by launched pip-sdk-devel 'file not found' "$CORE/bin/hipcc" --offload-arch=gfx90a -c version.hip
  assert_archs version.o gfx90a
  write short.cpp '#include <rocprim_version.hpp>'
  cures_by launched pip-sdk-devel 'No such file' c++ "-isystem$CORE/include/rocprim" -M short.cpp
  assert_output --partial _rocm_sdk_devel/include/rocprim/rocprim_version.hpp
}

@test "pip-sdk-devel: a library that only the devel tree can link" {
  write main.c 'int hipInit(unsigned);' 'int main(int argc, char **argv) { return argc > 9 && hipInit(0); }'
  bare hipconfig --version
  ln -s libamdhip64.so "$SITE/_rocm_sdk_devel/lib/libruntime.so"
  cures_by launched pip-sdk-devel 'cannot find -lruntime' cc main.c -L"$CORE/lib" -lruntime -o app
  readelf --dynamic app | grep -q 'NEEDED.*libamdhip64'
  cures_by launched pip-sdk-devel 'No such file' cc main.c "$CORE/lib/libruntime.so" -o app
  cures_by launched hip-runtime-path libamdhip64.so "$CORE/bin/hipcc" main.c -o app
  bare ./app
}

@test "pip-sdk-devel: a build that works, or misses something else, is not changed" {
  write optional.cpp '#if __has_include(<rocprim/rocprim_version.hpp>)' '#error found' '#endif'
  write other.cpp '#include <absent.h>'
  bare hipconfig --version
  launched c++ -I"$CORE/include" -c optional.cpp
  run -1 launched c++ -I"$CORE/include" -c other.cpp
  assert_nothing_logged
}

@test "pip-sdk-devel: without the devel package the error stays, and names the package" {
  rm -r "$SITE/rocm_sdk_devel"
  run -1 shimmed hipcc --offload-arch=gfx90a -c version.hip
  assert_output --partial "pip install 'rocm[devel]'"
}

@test "pip: an SDK without hipcc gets ours" {
  bare hipconfig --version
  rm "$OPT"/venv/bin/hip* "$SITE"/_rocm_sdk_*/bin/hip*
  for way in shimmed with_path attached; do
    rm -f version.o
    $way hipcc --offload-arch=gfx90a -c version.hip
    assert_archs version.o gfx90a
  done
  assert_equal "$(fired_rules)" own-hipcc
}

@test "hipccl-headers: rocPRIM is found in include/hipccl" {
  use_toolchain therock24
  cures hipccl-headers 'file not found' amdclang++ --offload-arch=gfx90a -c version.hip
  assert_archs version.o gfx90a
  cures_by launched hipccl-headers 'No such file' c++ -isystem /opt/rocm/include -c version.cpp
  nm version.o | grep -q ' D version'
  rm "$HIPSHIM_LOG"
  launched c++ -I/opt/rocm/include -I/opt/rocm/include/hipccl -c version.cpp
  assert_nothing_logged
}

@test "hipccl-headers: it follows pip-sdk-devel into the devel tree" {
  bare hipconfig --version
  mkdir "$SITE/_rocm_sdk_devel/include/hipccl"
  mv "$SITE"/_rocm_sdk_devel/include/{rocprim,hipccl}
  cures_by launched hipccl-headers 'No such file' c++ -I"$CORE/include" -c version.cpp
  assert_fired pip-sdk-devel
}
