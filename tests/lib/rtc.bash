# Calling real hipRTC releases through tests/fixtures/rtc/drive.py, which explains the steps.

# use_hiprtc 5.2|6.3|6.4: sets HIPRTC to that release's library.
use_hiprtc() {
  use_toolchain debian12
  case $1 in
  5.2) HIPRTC=libamdhip64.so.5 ;;
  6.3)
    [[ -e $TOOLCHAINS/hip63.ready ]] || skip_outside_ci 'hipRTC 6.3.3 needs tests/toolchains/provision --conda'
    HIPRTC=$TOOLCHAINS/hip63/lib/libhiprtc.so.6
    ;;
  6.4) use_toolchain forky && HIPRTC=libhiprtc.so.6 ;;
  esac
  [[ -e drive.py ]] || fixture rtc/.
}

with_rtc() { under_run --rtc "$@"; }

drive_bare() { bare python3 drive.py "$HIPRTC" "$@"; }

drive() { with_rtc python3 drive.py "$HIPRTC" "$@"; }

# shared_library NAME.c [FLAG...]: builds libNAME.so.
shared_library() { cc -shared -fPIC -O2 -D_GNU_SOURCE "$1" -o "lib${1%.c}.so" "${@:2}"; }

# with_gpu ID: hipGetDeviceProperties reports this GPU as the current one, of two.
with_gpu() {
  mkdir -p gpu
  shared_library fake_gpu.c -D__HIP_PLATFORM_AMD__
  mv libfake_gpu.so gpu/libamdhip64.so
  export FAKE_GPU=$1 LD_LIBRARY_PATH=$PWD/gpu
}

# The arguments that hipRTC got, by the last record.
options_given() { tail -n 1 "$HIPSHIM_LOG" | jq -r '.argv_out | join(" ")'; }

# kernels_of CODE_OBJECT: each kernel's instructions, descriptor and metadata, without their addresses.
kernels_of() {
  local name
  for name in $(llvm-nm-22 --dynamic --just-symbol-name "$1" | sed -n 's/\.kd$//p'); do
    llvm-objdump-22 --disassemble-symbols="$name,$name.kd" --disassemble-all --no-leading-addr "$1" |
      sed -e 1,3d -e 's|// [0-9A-F]*:|//|' -e '/s_nop\|s_code_end/d'
  done
  llvm-readelf-22 --notes "$1"
}
