load ../helper

setup() {
  start_in_sandbox
  use_hiprtc 5.2
}

SOUND=(names.hip 'name=fill<int>' --offload-arch=gfx908 compile)
BAD_OPTION=(names.hip --offload-arch=gfx908 -ftz=true compile)
BAD_NAME=(names.hip 'name=fill<real>' --offload-arch=gfx908 compile)

@test "rtc: the record is the shim's, and its changes replay" {
  HIPSHIM_ARCH=gfx90a drive names.hip -DA -ftz=true -arch=sm_80 --restrict compile
  assert_equal "$(jq -c '[.version, .tool, .argv_in]' "$HIPSHIM_LOG")" \
    '[1,"hiprtc",["-DA","-ftz=true","-arch=sm_80","--restrict"]]'
  assert_equal "$(options_given)" '-fgpu-flush-denormals-to-zero -DA --offload-arch=gfx90a'
  jq -e '.argv_out == reduce .changes[] as $c (.argv_in;
    .[:$c.index] + [$c.new // empty] + .[$c.index + (if $c.old then 1 else 0 end):])' "$HIPSHIM_LOG"
  run -0 hipshim log
  assert_output --partial rtc-nvrtc-codegen
}

@test "rtc: where no rule fires, the code is byte for byte hipRTC's" {
  drive_bare "${SOUND[@]}" save=own.co
  drive "${SOUND[@]}" save=shimmed.co
  cmp own.co shimmed.co
  assert_nothing_logged
}

@test "rtc: audit mode logs, and changes nothing" {
  export HIPSHIM_MODE=audit
  run -1 drive "${BAD_OPTION[@]}" "${BAD_NAME[@]}" "${SOUND[@]}" --offload-arch=gfx908 compile
  assert_line --partial "unknown argument: '-ftz=true'"
  assert_line 'fill<real>: error 10'
  assert_line 'fill<int> is _Z4fillIiEvPT_'
  assert_equal "$(grep -c '^CompileProgram: error 6' <<<"$output")" 2
  assert_equal "$(jq -r '[.changes[].rule] | unique[]' "$HIPSHIM_LOG" | xargs)" \
    'rtc-nvrtc-codegen rtc-names rtc-recompile'
}

@test "rtc: strict mode fails the compile that needs a cure, and no other" {
  HIPSHIM_MODE=strict run -1 drive "${BAD_OPTION[@]}" "${BAD_NAME[@]}" "${SOUND[@]}"
  assert_line --index 1 --regexp '^hipshim: error: strict mode: .*\[rtc-nvrtc-codegen\]'
  assert_line --index 3 --regexp '^hipshim: error: strict mode: .*\[rtc-names\]'
  assert_line --index 4 compiled
}

@test "rtc: off, by variable or file, and disabled rules leave hipRTC as it is" {
  write off.ini 'mode = off'
  for setting in HIPSHIM_MODE=off HIPSHIM_CONFIG=off.ini HIPSHIM_DISABLE=rtc-names,rtc-nvrtc-codegen,arch-retired; do
    run -1 with_rtc env "$setting" python3 drive.py "$HIPRTC" "${BAD_OPTION[@]}" "${BAD_NAME[@]}"
    assert_line --partial "unknown argument: '-ftz=true'"
    assert_line 'fill<real>: error 10'
  done
  assert_nothing_logged
}

@test "rtc: a mistake in the settings fails the compile, and the host lives" {
  run -1 with_rtc env HIPSHIM_ARCH=gxf90a python3 drive.py "$HIPRTC" "${SOUND[@]}" "${SOUND[@]}"
  assert_line --index 3 "hipshim: error: HIPSHIM_ARCH: 'gxf90a' is not a target id; did you mean 'gfx90a'?"
  with_rtc env HIPSHIM_ARCH=gxf90a HIPSHIM_MODE=off python3 drive.py "$HIPRTC" "${SOUND[@]}"
}

@test "rtc: a config file gives the arch and a site's rule" {
  write site.ini 'arch = gfx90a' '[rule site-flag]' 'reason = Ours.' 'tool = hiprtc' 'replace = --ours => -DOURS'
  HIPSHIM_CONFIG=site.ini drive names.hip --ours compile
  assert_equal "$(options_given)" '-DOURS --offload-arch=gfx90a'
}

@test "rtc: a log that cannot be written fails nothing" {
  HIPSHIM_LOG=/proc/none/log run -0 drive "${BAD_OPTION[@]}"
  assert_output compiled
}
