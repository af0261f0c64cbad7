# capped MEGABYTES COMMAND...: with that much memory and 10 s of CPU. AddressSanitizer reserves terabytes.
capped() {
  local memory=$(($1 << 20))
  [[ ! ${SANITIZED:-} ]] || memory=unlimited
  prlimit --as=$memory --cpu=10 "${@:2}"
}
