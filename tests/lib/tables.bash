# Watching what flag tables and site rules make of a command.

# site LINE...: these lines are the config file.
site() {
  write site.ini "$@"
  export HIPSHIM_CONFIG=$PWD/site.ini
}

# maps 'FLAGS' 'RESULT': in a HIP compile, FLAGS become RESULT, and a second round changes nothing more.
maps() {
  local given result
  read -ra given <<<"$1"
  read -ra result <<<"$2"
  local before=(hipcc --offload-arch=gfx90a) after=(-c tiny.hip)
  [[ -e tiny.hip ]] || fixture tiny.hip
  assert_equal "$1 => $(rewritten "${before[@]}" "${given[@]}" "${after[@]}")" \
    "$1 => ${before[1]} ${2:+$2 }${after[*]}"
  [[ ! $2 || $1 == "$2" ]] || leaves_alone any "${before[@]}" "${result[@]}" "${after[@]}"
}

keeps() { maps "$1" "$1"; }

# device_code FILE COMMAND...: the device pass of COMMAND writes its LLVM IR to FILE.
device_code() { shimmed "${@:2}" --cuda-device-only -c -S -emit-llvm -o "$1"; }

# refused REGEX: the settings as they stand give exit 2 and one line that matches.
refused() {
  run -2 hipshim rules
  assert_output --regexp "^hipshim: $1"
  # shellcheck disable=SC2154 # run sets it
  assert_equal "${#lines[@]}" 1
}
