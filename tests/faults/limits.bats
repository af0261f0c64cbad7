load ../helper

setup() {
  start_in_sandbox
  watch_tool hipcc
  export HIPSHIM_ARCH=gfx90a
}

# passes_limit TEXT FILE
passes_limit() {
  run -0 --separate-stderr capped 512 hipshim exec hipcc -c k.hip "@$2"
  assert_regex "$stderr" "^hipshim: warning: @$2 passes the response file limit of $1; .*unchanged$"
  assert_equal "${#stderr_lines[@]}" 1
  assert_seen -c k.hip "@$2"
}

@test "a response file that includes itself" {
  write self -DX @self @self
  passes_limit '32 levels of nesting' self
}

@test "response files that multiply" {
  for level in {1..30}; do write "level$level" "@level$((level + 1))"{,,,}; done
  touch level31
  passes_limit '10000 files' level1
}

@test "a response file of 10 GB" {
  truncate -s 10G huge
  passes_limit '64 MiB' huge
}

@test "a response file with too many arguments" {
  yes a | head -n 2000001 >many
  passes_limit '2000000 arguments' many
}

@test "half a million arguments are within the limits" {
  seq -f -DMACRO_%.0f 500000 >many
  run -0 capped 1024 hipshim exec hipcc -c k.hip @many
  refute_output
  assert_has seen --offload-arch=gfx90a
}

@test "a response file that never ends, or cannot be read, is left to the tool" {
  mkfifo pipe
  mkdir folder
  for file in /dev/zero pipe folder; do
    run -0 capped 512 hipshim exec hipcc -c k.hip @$file
    assert_seen -c k.hip @$file
  done
}

@test "out of memory, the command goes on unchanged" {
  [[ ! ${SANITIZED:-} ]] || skip 'AddressSanitizer cannot start under a cap on memory'
  seq -f -DMACRO_%.0f 1900000 >many
  run -0 capped 64 hipshim exec hipcc -c k.hip @many
  assert_output --partial 'out of memory; the command goes on unchanged'
  assert_seen -c k.hip @many
}
