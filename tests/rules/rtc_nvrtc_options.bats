load ../helper

NO_EQUIVALENT=(--maxrregcount=32 -maxrregcount option=64 -Xptxas -O3 --ptxas-options=-v --restrict -ewp
  --extra-device-vectorization --modify-stack-limit=false --gen-opt-lto -jtd=50 --device-stack-protector=false
  --no-cache --frandom-seed=1 --no-source-include --builtin-move-forward=false -builtin-initializer-list=true
  --pch --pch-dir=p --pch-verbose=true --pch-messages=false --create-pch=a --use-pch=a -Ofc=max
  --instantiate-templates-in-pch=true --device-int128 --device-float128 -err-no -no-err-no '--diag-suppress=177,550'
  --diag-warn option=1 -diag-error=2 --time=- --split-compile=0 --minimal --fdevice-time-trace=t)

takes_nvrtc_options() {
  write include/found.h '#define FOUND 1'
  write first.h '#define FIRST 1'
  write user.hip '#include <found.h>' '#warning hidden' \
    'static_assert(FOUND + FIRST + DEFINED == 3 && __cplusplus == 201703, "");' '__global__ void k() {}'
  local options=(-arch option=gfx908 "--include-path=$PWD/include" "--pre-include=$PWD/first.h" -std option=c++17
    --define-macro=DEFINED --disable-warnings --brief-diagnostics=true --optimization-info=inline)
  run -1 drive_bare user.hip --offload-arch=gfx908 --restrict compile
  assert_output --regexp "(unsupported|unknown) (option|argument):? '--restrict'"
  run -0 drive user.hip "${options[@]}" "${NO_EQUIVALENT[@]}" compile save=code.co
  refute_output --partial warning
  assert_archs code.co gfx908
  assert_equal "$(options_given)" "--offload-arch=gfx908 -I$PWD/include -include $PWD/first.h -std=c++17 \
--define-macro=DEFINED -w -fno-caret-diagnostics -Rpass=inline"
}

@test "rtc-nvrtc-options: 5.2.3 takes the options of NVRTC's manual" {
  use_hiprtc 5.2
  takes_nvrtc_options
}

@test "rtc-nvrtc-options: 6.3.3 takes the options of NVRTC's manual" {
  use_hiprtc 6.3
  takes_nvrtc_options
}

@test "rtc-nvrtc-options: 6.4.3 takes the options of NVRTC's manual" {
  use_hiprtc 6.4
  takes_nvrtc_options
}

@test "rtc-nvrtc-options: what hipRTC takes stays, and an unknown option still fails" {
  use_hiprtc 5.2
  drive names.hip --gpu-architecture=gfx908 --std=c++17 -std=c++17 -w -DA=1 -U option=B -I. compile
  run -1 drive names.hip --offload-arch=gfx908 --no-such-option compile
  assert_output --partial "'--no-such-option'"
  assert_nothing_logged
}
