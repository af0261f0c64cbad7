load ../helper

@test "missing-std-header: the library's headers are included, and not a file of the same name" {
  write map 'not C++'
  write t.cpp 'int main() { std::map<int, int> seen{{1, 2}}; std::array<int, 3> more; return seen.size() + more.size(); }'
  cures missing-std-header "is not a member of" g++ -D__HIP_PLATFORM_AMD__ t.cpp -o app
  run -4 ./app
}
