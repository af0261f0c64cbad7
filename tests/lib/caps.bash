# capped MEGABYTES COMMAND...: with that much memory and 10 s of CPU. AddressSanitizer reserves terabytes, and
# makes a program several times slower, so these limits hold only for the plain build.
capped() {
  local memory=$(($1 << 20)) seconds=10
  [[ ! ${SANITIZED:-} ]] || memory=unlimited seconds=100
  prlimit --as=$memory --cpu=$seconds "${@:2}"
}
