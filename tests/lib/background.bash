# For tests that start a server or another process in the background.

# await COMMAND...: waits until the command succeeds, for a minute at most.
await() {
  for _ in {1..600}; do
    ! "$@" || return 0
    sleep 0.1
  done
  fail "it did not happen: $*"
}

# For a server of the test's own, on loopback.
free_port() { python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'; }
