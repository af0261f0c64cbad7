load ../helper

ARCH=--offload-arch=gfx908

# Each expression with the name that the Itanium ABI gives it.
declare -gA LOWERED=(
  ['fill<int>']=_Z4fillIiEvPT_
  ['&fill<int>']=_Z4fillIiEvPT_
  ['(&fill<int>)']=_Z4fillIiEvPT_
  ['fill < int >']=_Z4fillIiEvPT_
  ['fill<real>']=_Z4fillIfEvPT_
  ['fill<unsigned>']=_Z4fillIjEvPT_
  ['fill<decltype(1L)>']=_Z4fillIlEvPT_
  ['put<int>']=_Z3putIiLi4EEvPT_
  ['put<int, 1+2>']=_Z3putIiLi3EEvPT_
  ["letter<'a'>"]=_Z6letterILc97EEvPc
  ['(void (*)(int *))either']=_Z6eitherPi
  ['static_cast<void (*)(float *)>(&either)']=_Z6eitherPf
  [plain]=plain
  [alias]=_Z4fillIsEvPT_
  ['&space::counter']=_ZN5space7counterE
  ['&space::table']=_ZN5space5tableE
  ['&space::each<real>']=_ZN5space4eachIfEE
)

# lowers_every_form [OPTION...]
lowers_every_form() {
  local name steps=(names.hip)
  for name in "${!LOWERED[@]}"; do steps+=("name=$name"); done
  steps+=($'name=fill<\ndouble> // a comment' 'name=&hidden' "$ARCH" "$@" compile)
  run -1 drive_bare "${steps[@]}"
  run -0 drive "${steps[@]}" save=code
  assert_fired rtc-names
  for name in "${!LOWERED[@]}"; do assert_line "$name is ${LOWERED[$name]}"; done
  assert_line 'fill< double> // a comment is _Z4fillIdEvPT_'
  assert_line --regexp '^&hidden is _ZL6hidden'
  for name in "${lines[@]:1}"; do
    llvm-nm-22 --defined-only --extern-only --just-symbol-name code | grep -qxF "${name##* is }"
  done
}

takes_a_name_twice() {
  local steps=(names.hip 'name=fill<int>' 'name=fill<float>' 'name=fill<int>' "$ARCH" compile)
  run -1 drive_bare "${steps[@]}"
  assert_output --regexp "(redefinition|redeclaration) of '$1'"
  run -0 drive "${steps[@]}" "${steps[@]}"
  assert_equal "$(grep -c '^fill<int> is _Z4fillIiEvPT_$' <<<"$output")" 4
  assert_regex "$(jq -r '.changes[].reason' "$HIPSHIM_LOG")" "added twice, as 'fill<int>' was"
}

# The second list makes hipRTC fail, and names the same kernels.
builds_the_same_kernels() {
  drive_bare names.hip 'name=fill<float>' 'name=put<int, 3>' "$ARCH" compile save=own.co
  drive names.hip 'name=(&fill<real>)' 'name=put<int, 1+2>' "$ARCH" compile save=cured.co
  assert_has cured.co __hipshim_name_
  kernels_of own.co >own.txt
  kernels_of cured.co >cured.txt
  assert_has own.txt global_store_dword
  assert_has own.txt '\.amdhsa_next_free_vgpr'
  assert_has own.txt '\.name: +_Z3putIiLi3EEvPT_'
  diff own.txt cured.txt
}

keeps_a_real_error() {
  printf '\n__global__ void wrong() {\n    int a = missing; }' >>names.hip
  local place
  place=$(grep -c '' names.hip):13
  run -1 drive_bare names.hip 'name=fill<int>' "$ARCH" compile
  assert_output --partial ":$place: error: use of undeclared identifier 'missing'"
  run -1 drive names.hip 'name=fill<int>' 'name=fill<int>' 'name=(&fill<real>)' "$ARCH" compile
  assert_output --partial ":$place: error: use of undeclared identifier 'missing'"
  refute_output --partial hipshim
}

leaves_sound_names_alone() {
  local steps=(names.hip 'name=fill<int>' 'name=&space::counter' "$ARCH" compile)
  drive_bare "${steps[@]}" save=own.co
  run -0 drive "${steps[@]}" save=shimmed.co
  assert_line 'fill<int> is _Z4fillIiEvPT_'
  assert_nothing_logged
  assert_equal "$(kernels_of shimmed.co)" "$(kernels_of own.co)"
  refute_has shimmed.co hipshim
}

@test "rtc-names: 5.2.3 lowers every form of expression" {
  use_hiprtc 5.2
  lowers_every_form
}

@test "rtc-names: 6.3.3 lowers every form of expression" {
  use_hiprtc 6.3
  lowers_every_form
}

@test "rtc-names: 6.4.3 lowers every form of expression" {
  use_hiprtc 6.4
  lowers_every_form
}

@test "rtc-names: 6.3.3 lowers every form in bitcode" {
  use_hiprtc 6.3
  lowers_every_form -fgpu-rdc
  assert_equal "$(head -c 2 code)" BC
}

@test "rtc-names: 6.4.3 lowers every form in bitcode" {
  use_hiprtc 6.4
  lowers_every_form -fgpu-rdc
  assert_equal "$(head -c 2 code)" BC
}

@test "rtc-names: 5.2.3 takes a name twice, in one program and in the next" {
  use_hiprtc 5.2
  takes_a_name_twice __hiprtc_2
}

@test "rtc-names: 6.3.3 takes a name twice, in one program and in the next" {
  use_hiprtc 6.3
  takes_a_name_twice __amdgcn_name_expr_2
}

@test "rtc-names: 6.4.3 takes a name twice, in one program and in the next" {
  use_hiprtc 6.4
  takes_a_name_twice __amdgcn_name_expr_2
}

@test "rtc-names: on 5.2.3 the kernels' code and metadata are hipRTC's own" {
  use_hiprtc 5.2
  builds_the_same_kernels
}

@test "rtc-names: on 6.3.3 the kernels' code and metadata are hipRTC's own" {
  use_hiprtc 6.3
  builds_the_same_kernels
}

@test "rtc-names: on 6.4.3 the kernels' code and metadata are hipRTC's own" {
  use_hiprtc 6.4
  builds_the_same_kernels
}

@test "rtc-names: on 5.2.3 a real error keeps its line and column" {
  use_hiprtc 5.2
  keeps_a_real_error
}

@test "rtc-names: on 6.3.3 a real error keeps its line and column" {
  use_hiprtc 6.3
  keeps_a_real_error
}

@test "rtc-names: on 6.4.3 a real error keeps its line and column" {
  use_hiprtc 6.4
  keeps_a_real_error
}

@test "rtc-names: names that 5.2.3 gets right are left to it" {
  use_hiprtc 5.2
  leaves_sound_names_alone
}

@test "rtc-names: names that 6.3.3 gets right are left to it" {
  use_hiprtc 6.3
  leaves_sound_names_alone
}

@test "rtc-names: names that 6.4.3 gets right are left to it" {
  use_hiprtc 6.4
  leaves_sound_names_alone
}

@test "rtc-names: CuPy's sixteen names compile twice on a stand-in for ROCm 5.1" {
  use_hiprtc 5.2
  shared_library old_hiprtc.c -Wl,--no-as-needed -lamdhip64
  HIPRTC=./libold_hiprtc.so
  steps=(names.hip 'name=put<int, '{1..16}'>' "$ARCH" compile)
  run -1 drive_bare "${steps[@]}" "${steps[@]}"
  assert_line --index 0 compiled
  assert_output --partial "redefinition of '__hiprtc_16'"
  run -0 drive "${steps[@]}" "${steps[@]}"
  assert_equal "$(grep -c '^put<int, 16> is _Z3putIiLi16EEvPT_$' <<<"$output")" 2
}

@test "rtc-names: wrong uses get NVRTC's error codes" {
  use_hiprtc 5.2
  run -1 drive names.hip 'name=fill<int>' 'lower=fill<int>' "$ARCH" compile 'lower=fill<char>' \
    'name=fill<char>' 'name=fill<int>'
  assert_output "$(printf '%s\n' 'fill<int>: error 9' compiled 'fill<int> is _Z4fillIiEvPT_' \
    'fill<char>: error 10' 'AddNameExpression: error 8')"
}

@test "rtc-names: an expression that names no symbol fails, and spoils no other" {
  use_hiprtc 5.2
  run -1 drive names.hip 'name=fill<real>' 'name=&space::table[1]' name=42 "$ARCH" compile \
    names.hip name=no_such_kernel "$ARCH" compile
  assert_line 'fill<real> is _Z4fillIfEvPT_'
  assert_line '&space::table[1]: error 10'
  assert_line '42: error 10'
  assert_output --partial "use of undeclared identifier 'no_such_kernel'"
  refute_output --partial hipshim
}

@test "rtc-names: only the first failure in a process costs a second compile" {
  use_hiprtc 5.2
  steps=(names.hip 'name=fill<real>' "$ARCH" compile)
  run -0 with_rtc env AMD_COMGR_EMIT_VERBOSE_LOGS=1 AMD_COMGR_REDIRECT_LOGS=actions \
    python3 drive.py "$HIPRTC" "${steps[@]}" "${steps[@]}" "${steps[@]}"
  assert_equal "$(grep -c 'ActionKind: AMD_COMGR_ACTION_COMPILE_SOURCE' actions)" 4
}

@test "rtc-names: after a cure, what only hipRTC takes still works, and -Werror too" {
  use_hiprtc 6.4
  run -0 drive names.hip 'name=(&fill<int>)' "$ARCH" -Werror compile \
    names.hip name=space::counter "$ARCH" compile
  assert_line 'space::counter is _ZN5space7counterE'
}

@test "rtc-names: the bitcode of two cured programs links" {
  use_hiprtc 6.4
  with_gpu gfx908
  write caller.hip 'extern __device__ int callee();' 'template <class T> __global__ void k(T *p) { *p = callee(); }'
  write callee.hip '__device__ int callee() { return 7; }' '__device__ int variable;'
  run -0 drive caller.hip 'name=(&k<int>)' "$ARCH" -fgpu-rdc compile save=a.bc \
    callee.hip 'name=&variable' "$ARCH" -fgpu-rdc compile save=b.bc link=a.bc,b.bc,linked.co
  assert_has a.bc __hipshim_name_0
  assert_has b.bc __hipshim_name_0
  run llvm-nm-22 --dynamic linked.co
  assert_line --regexp ' _Z1kIiEvPT_\.kd$'
  assert_line --regexp ' variable$'
  refute_line --partial ' U '
}
