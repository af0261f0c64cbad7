load ../helper

setup() {
  start_in_sandbox
  fixture tiny.hip
}

archs() { rewritten hipcc -c tiny.hip | grep -oP -- '--offload-arch=\K\S+' | xargs; }

@test "a long line is read whole" {
  site "arch = $(printf 'gfx90a,%5000s' '') gfx908"
  assert_equal "$(archs)" 'gfx90a gfx908'
}

@test "a log in a file is named from that file's folder, less quotes and comment" {
  unset HIPSHIM_LOG
  write conf/site.ini 'arch = gfx90a' 'log = "logs/my #1.jsonl"  # where'
  HIPSHIM_CONFIG=conf/site.ini hipshim exec hipcc -fsyntax-only tiny.hip
  assert_has 'conf/logs/my #1.jsonl' arch-fill
}
