# A build folder that was configured under `run` reaches the shim by itself, and keeps all the user's values.
# shellcheck disable=SC2016 # CMake and the inner shells expand the variables
load ../helper

CLANG=/opt/rocm/llvm/bin/clang

setup() {
  start_in_sandbox
  use_toolchain opt19
  write k.c 'int k;'
  write site.ini '[rule cure]' 'tool = clang' 'drop = -fno-such-flag' 'reason = For the test.'
  export HIPSHIM_CONFIG=$PWD/site.ini
}

# project LINE...: its library builds only through the shim. The lines come before the target.
project() {
  write CMakeLists.txt 'cmake_minimum_required(VERSION 3.21)' 'set(CMAKE_C_COMPILER_WORKS 1)' 'project(p C)' "$@" \
    'add_library(k SHARED k.c)' 'target_compile_options(k PRIVATE -fno-such-flag)' \
    'target_link_options(k PRIVATE -fno-such-flag)'
}

configure() { rm -rf build && shimmed cmake -B build -G Ninja -DCMAKE_C_COMPILER="$CLANG" "$@"; }

cache_hits() { ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit/ { hits += $2 } END { print hits }'; }

@test "cmake-launcher: a plain cmake --build is cured, also after it has run CMake again" {
  project
  bare cmake -B plain -G Ninja -DCMAKE_C_COMPILER=$CLANG
  fails_bare no-such-flag cmake --build plain
  for generator in Ninja 'Unix Makefiles'; do
    project
    configure -G "$generator"
    echo 'oops(' >>CMakeLists.txt
    run ! bare cmake build
    project 'add_compile_definitions(EDITED)'
    run -0 bare cmake --build build --verbose
    assert_line --regexp "^[^ ]*( [^ ]*)? ?$TEST_PREFIX/bin/hipshim exec $CLANG .*-DEDITED"
  done
}

@test "cmake-launcher: a check is cured like the sources when a plain build runs CMake again" {
  project
  configure
  project 'include(CheckCSourceCompiles)' 'check_c_source_compiles("int main() { return FROM_SHIM; }" IS_CURED)'
  write site.ini '[rule cure]' 'tool = clang' 'drop = -fno-such-flag' 'add = -DFROM_SHIM=0' 'reason = For the test.'
  bare cmake --build build
  assert_has build/CMakeCache.txt '^IS_CURED:INTERNAL=1$'
}

@test "cmake-launcher: a compiler that is set after project() gets the launcher" {
  project "set(CMAKE_C_COMPILER $CLANG)"
  configure -DCMAKE_C_COMPILER=gcc
  bare cmake --build build
}

@test "cmake-launcher: a launcher may evaluate to nothing, and a target may come from a nested deferred call" {
  project 'set(CMAKE_C_COMPILER_LAUNCHER "$<$<CONFIG:Debug>:ccache>")' 'function(late)' 'add_library(late OBJECT k.c)' \
    'target_compile_options(late PRIVATE -fno-such-flag)' 'endfunction()' 'cmake_language(DEFER CALL cmake_language DEFER CALL late)'
  configure
  bare cmake --build build --target k late
}

@test "cmake-launcher: a notice names what only a build under run reaches" {
  project 'include(ExternalProject)' 'ExternalProject_Add(other SOURCE_DIR ${CMAKE_SOURCE_DIR})'
  run -0 configure
  assert_output --partial 'the external project other has no launcher'
  project 'string(PREPEND CMAKE_C_COMPILE_OBJECT "LC_ALL=C ")'
  run -0 configure
  assert_output --partial 'a launcher or a rule starts with no program'
  shimmed cmake --build build
}

@test "cmake-launcher: a folder gets the launcher when its compiler changes, and loses it when the rule is disabled" {
  project
  configure -DCMAKE_C_COMPILER=gcc
  shimmed cmake -B build -G Ninja -DCMAKE_C_COMPILER=$CLANG
  bare cmake --build build
  HIPSHIM_DISABLE=cmake-launcher shimmed cmake build
  run -1 grep -il hipshim/cmake build/CMakeCache.txt build/CMakeFiles/*/CMakeSystem.cmake
  fails_bare no-such-flag cmake --build build
}

@test "cmake-launcher: each hook of the user's runs and keeps its value, wherever it was set" {
  project
  hooks=(CMAKE_PROJECT_{INCLUDE_BEFORE,INCLUDE,TOP_LEVEL_INCLUDES,p_INCLUDE_BEFORE})
  for hook in "${hooks[@]}"; do
    write "$hook.cmake" "message(STATUS \"ran $hook\")"
    echo "set($hook \"$PWD/$hook.cmake\" CACHE FILEPATH \"\")" >>script.cmake
    entries+="${entries:+,} \"$hook\": \"\${sourceDir}/$hook.cmake\""
    definitions+=("-D$hook=$PWD/$hook.cmake")
  done
  write CMakePresets.json '{"version": 4, "include": ["site.json"]}'
  write site.json "{\"version\": 4, \"configurePresets\": [{\"name\": \"site\", \"cacheVariables\": {$entries}}]}"
  seen() { grep -h '^-- ran' <<<"$output" && grep '^CMAKE_PROJECT_.*=.*/CMAKE_PROJECT_' build/CMakeCache.txt; }
  for options in '--preset site' '-C script.cmake' "--toolchain $PWD/script.cmake" "${definitions[*]}"; do
    read -ra words <<<"$options"
    HIPSHIM_MODE=off run -0 configure "${words[@]}"
    expected=$(seen)
    run -0 configure "${words[@]}"
    assert_equal "$(seen)" "$expected"
    bare cmake build
    bare cmake --build build
  done
}

@test "cmake-launcher: a hook is free for the project itself, and for a later configure" {
  project 'option(launcher "A name that the script uses too" ON)'
  write own.cmake 'message(STATUS "ran the hook")'
  sed -i '1a set(CMAKE_PROJECT_INCLUDE_BEFORE ${CMAKE_SOURCE_DIR}/own.cmake CACHE FILEPATH "")' CMakeLists.txt
  run -0 configure
  assert_line '-- ran the hook'
  write later.cmake "set(CMAKE_PROJECT_p_INCLUDE_BEFORE $PWD/own.cmake CACHE FILEPATH \"\")"
  assert_equal "$(bare cmake -C later.cmake build | grep -c 'ran the hook')" 2
  bare cmake --build build
}

@test "cmake-launcher: a launcher may be any text for a shell" {
  write note '#!/bin/sh' 'echo "$A" >>noted' 'exec "$@"' && chmod +x note
  write skip '#!/bin/sh' 'export A="empty$1" && shift && exec "$@"' && chmod +x skip
  write CMakeLists.txt 'cmake_minimum_required(VERSION 3.21)' 'set(CMAKE_C_COMPILER_WORKS 1)' 'project(p C)' \
    'function(add property text)' 'string(MD5 name "${text}")' 'add_library(${name} OBJECT k.c)' \
    'target_compile_options(${name} PRIVATE ${ARGN})' 'set_property(TARGET ${name} PROPERTY ${property} "${text}")' 'endfunction()' \
    'add(C_COMPILER_LAUNCHER "A=list;../note" -fno-such-flag)' \
    'add(C_COMPILER_LAUNCHER [=[env;A=a\;b[c;d];../note]=] -fno-such-flag)' \
    'add(C_COMPILER_LAUNCHER "../skip;;../note" -fno-such-flag)' \
    'add(C_COMPILER_LAUNCHER "umask;022;&&" -fno-such-flag)' \
    'add(RULE_LAUNCH_COMPILE "A=1 && export A &&" -fno-such-flag)' \
    "add(RULE_LAUNCH_COMPILE [[umask 022; A='x && y' ../note]] -fno-such-flag)" \
    'add(RULE_LAUNCH_COMPILE "exec")'
  run -0 configure
  assert_output --partial 'a launcher or a rule starts with no program'
  run -0 bare cmake --build build
  refute_output --partial PATH=
  assert_equal "$(sort build/noted)" $'a;b[c;d]\nempty\nlist\nx && y'
}

@test "cmake-launcher: the project's ccache gets hits and its sccache works, however it is named" {
  write wrapper '#!/bin/sh' 'exec ccache "$@"' && chmod +x wrapper
  for line in 'set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE ccache)' \
    'set_property(DIRECTORY PROPERTY RULE_LAUNCH_COMPILE "CCACHE_NOHASHDIR=1 /usr/bin/ccache")' \
    'cmake_language(DEFER CALL set_property TARGET k PROPERTY RULE_LAUNCH_COMPILE ccache)' \
    'set(CMAKE_C_COMPILER_LAUNCHER ccache CACHE STRING "")' 'set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_SOURCE_DIR}/wrapper)'; do
    project "$line"
    configure
    bare cmake --build build
    ccache --zero-stats
    bare cmake --build build --clean-first
    assert_equal "$line: $(cache_hits)" "$line: 1"
  done

  project 'set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE sccache)' 'set_property(GLOBAL PROPERTY RULE_LAUNCH_LINK sccache)'
  configure
  SCCACHE_SERVER_PORT=$(free_port) run -0 bare sh -c 'cmake --build build; built=$?; sccache --stop-server; exit $built' 3>&-
  assert_line --regexp '^Cache misses +1$'
}

@test "cmake-launcher: any other launcher still runs, with the shim behind it" {
  project 'set_property(GLOBAL PROPERTY RULE_LAUNCH_LINK "${CMAKE_COMMAND} -E time")'
  write note '#!/bin/sh' 'echo "$1" >noted' 'shift && exec "$@"' && chmod +x note
  copy_install 'with blank'
  configure -G 'Unix Makefiles' "-DCMAKE_C_COMPILER_LAUNCHER=$PWD/note;two words"
  assert_has build/CMakeCache.txt "^CMAKE_C_COMPILER_LAUNCHER:UNINITIALIZED=$PWD/note;two words\$"
  run -0 bare cmake --build build
  assert_output --partial 'Elapsed time'
  assert_has build/noted 'two words'
}

@test "cmake-launcher: the compiler is reached behind CMake's own wrapper for linters, and behind a script" {
  project 'set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE ccache)' 'set(CMAKE_C_CLANG_TIDY true)'
  configure
  bare cmake --build build
  write my-hipcc '#!/bin/sh' "exec $CLANG \"\$@\"" && chmod +x my-hipcc
  project
  CLANG=$PWD/my-hipcc configure
  bare cmake --build build
}

@test "cmake-launcher: a folder whose cache has the launchers and the hook already gets each only once" {
  project
  bare cmake -B build -G Ninja -DCMAKE_C_COMPILER=$CLANG "-DCMAKE_C_COMPILER_LAUNCHER=$TEST_PREFIX/bin/hipshim;exec" \
    -DCMAKE_PROJECT_INCLUDE="$TEST_PREFIX/share/hipshim/cmake/hip_linker_launcher.cmake"
  shimmed cmake build
  run -0 bare cmake --build build --verbose
  refute_line --regexp 'hipshim .*hipshim '
}

@test "cmake-launcher: the build files of a project without HIP are those of a bare run" {
  write CMakeLists.txt 'cmake_minimum_required(VERSION 3.21)' 'project(p C)' 'add_library(k k.c)' \
    'if(WITH_GPU)' 'enable_language(HIP)' 'endif()'
  for case in 'debian12 Ninja' 'debian12 Unix Makefiles' 'forky Ninja'; do
    use_toolchain "${case%% *}"
    for how in bare shimmed; do
      $how cmake -B build -G "${case#* }"
      find build -type f \( -name '*.ninja' -o -name 'Makefile*' -o -name '*.make' -o -name CMakeCache.txt -o -name CMakeSystem.cmake \) |
        sort | xargs cat >$how
      rm -r build
    done
    diff bare shimmed
  done
}
