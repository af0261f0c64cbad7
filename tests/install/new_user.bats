load ../helper

@test "a failed pip log leads through diagnose and run to a wheel that verify accepts" {
  mkdir project
  cp "$TOP"/tests/fixtures/pip_project/* project
  export CC=hipcc CXX=hipcc PIP_NO_CACHE_DIR=1
  build=(python3 -m pip wheel --no-build-isolation --no-index ./project)
  failure_of "${build[@]}"
  assert_has build.log 'subprocess-exited-with-error'

  run -0 hipshim diagnose build.log
  assert_line '  rule host-hardening'
  assert_line --partial 'set HIPSHIM_ARCH'
  advice=$(sed -n 's/ YOUR COMMAND$//p' <<<"$output")

  HIPSHIM_ARCH=gfx90a sh -c "$advice ${build[*]}"
  hipshim verify --arch gfx90a ./*.whl
  run -1 hipshim verify --arch gfx1030 ./*.whl
  python3 -m pip install --no-index --target site ./*.whl
  PYTHONPATH=site python3 -c 'import demo'
  run -0 hipshim log --summary
  assert_line --regexp '^host-hardening '
}
