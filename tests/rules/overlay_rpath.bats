# shellcheck disable=SC2016 # the activated shells expand the variables
load ../helper

setup() {
  start_in_sandbox
  use_rocm rocm
  write main.c 'int hipInit(unsigned);' 'int main(int argc, char **argv) { return argc > 1 && hipInit(0); }'
}

link_with() { with_overlay sh -c "$1"' main.c -L$ROCM_HOME/lib -lamdhip64 -o app'; }

# cmake_project LINE...: a program that is built and installed. The lines make the target `runtime`.
cmake_project() {
  cd "$(mktemp -d)" || return # CMake installs no run path that lies among the sources
  cp "$OLDPWD/main.c" .
  write CMakeLists.txt 'cmake_minimum_required(VERSION 3.21)' 'project(app C)' "$@" 'add_executable(app main.c)' \
    'target_link_libraries(app ${runtime})' 'install(TARGETS app)'
  with_overlay sh -c 'cmake -S . -B build -G Ninja -DCMAKE_PREFIX_PATH=$ROCM_PATH -DCMAKE_INSTALL_RPATH_USE_LINK_PATH=ON &&
    ninja -C build && cmake --install build --prefix installed'
}

@test "overlay-rpath: the product still finds the runtime when the overlay is gone" {
  HIPSHIM_DISABLE=overlay-rpath link_with 'cc -Wl,-rpath,$ROCM_HOME/lib'
  assert_equal "$(run_path_of app)" "$(overlay_top)/lib"
  link_with 'cc -Wl,-rpath,$ROCM_HOME/lib'
  assert_fired overlay-rpath
  rm -r "$(overlay_top)"
  run ldd app
  assert_output --partial "$ROCM_PATH/lib/libamdhip64.so"
}

@test "overlay-rpath: every spelling" {
  for spelling in 'cc -Wl,-rpath=$ROCM_HOME/lib' 'cc -Wl,-R$ROCM_HOME/lib' 'cc -Wl,-rpath -Wl,$ROCM_HOME/lib' \
    'cc -Xlinker -rpath -Xlinker $ROCM_HOME/lib' 'cc -Wl,-O1,--rpath,$(hipconfig --path)/lib,-z,now' \
    'clang -rpath $ROCM_HOME/lib' 'LD_RUN_PATH=$ROCM_HOME/lib cc' \
    'echo -Wl,-rpath,$ROCM_HOME/lib >flags; cc @flags'; do
    link_with "$spelling"
    assert_equal "$(run_path_of app)" "$ROCM_PATH/lib"
  done
  link_with 'cc -Wl,-rpath,\$ORIGIN:$ROCM_HOME/lib:/last'
  assert_equal "$(run_path_of app)" "\$ORIGIN:$ROCM_PATH/lib:/last"
  cc -fPIC -c main.c
  with_overlay sh -c 'ld.lld -shared main.o --rpath=$ROCM_HOME/lib -o app'
  assert_equal "$(run_path_of app)" "$ROCM_PATH/lib"
}

@test "overlay-rpath: a folder that only the overlay has becomes the one that it stands for" {
  unset ROCM_PATH HIP_CLANG_PATH
  PATH=${PATH#*:}
  link_with 'cc -Wl,-rpath,$ROCM_HOME/lib:$ROCM_HOME/llvm/lib'
  assert_equal "$(run_path_of app)" /usr/lib:/usr/lib/llvm-15/lib
}

@test "overlay-rpath: a CMake package that is found in the overlay needs no cure" {
  write rocm/lib/cmake/hip/hip-config.cmake \
    'get_filename_component(runtime "${CMAKE_CURRENT_LIST_DIR}/../../libamdhip64.so" ABSOLUTE)'
  cmake_project 'find_package(hip REQUIRED)'
  assert_has build/CMakeCache.txt "^hip_DIR:PATH=$ROCM_PATH/lib/cmake/hip"
  assert_equal "$(run_path_of installed/bin/app)" "$ROCM_PATH/lib"
  assert_nothing_logged
}

@test "overlay-rpath: CMake can still edit a run path that came from find_library" {
  cmake_project 'find_library(runtime amdhip64)'
  for product in build/app installed/bin/app; do
    assert_regex "$(run_path_of $product)" "^$ROCM_PATH/lib:"
  done
  argument=$(jq -r '.changes[].new' "$HIPSHIM_LOG")
  leaves_alone overlay-rpath cc main.c "$argument"
}

@test "overlay-rpath: other folders, and other uses of the overlay, are left alone" {
  top=$(overlay_top)
  mkdir -p hipshim/lib
  leaves_alone overlay-rpath cc main.c -Wl,-rpath,"$ROCM_PATH/lib:$PWD/hipshim/lib" -L"$top/lib" -DROOT="$top/lib"
  leaves_alone overlay-rpath cc -c main.c -Wl,-rpath,"$top/lib"
}
