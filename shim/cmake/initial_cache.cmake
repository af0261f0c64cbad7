# The rule cmake-launcher passes this file with -C. It gets into the project through the build folder's
# CMakeSystem.cmake, which every configure reads. All of CMake's public hooks belong to the user.
if(CMAKE_VERSION VERSION_LESS 3.19)
  return()
endif()
cmake_policy(VERSION 3.19)
include("${CMAKE_CURRENT_LIST_DIR}/system_file.CMakeTmp.cmake")

if(DEFINED ENV{_HIPSHIM_LLVM_BIN})
  set(_HIPSHIM_LLVM_BIN "$ENV{_HIPSHIM_LLVM_BIN}" CACHE INTERNAL "The folder of ROCm's clang")
endif()

if(DEFINED ENV{_HIPSHIM_CMAKE_SWITCH_0})
  include("${CMAKE_CURRENT_LIST_DIR}/gpu_switches.cmake")
endif()

_hipshim_put_in_new_system_file()
_hipshim_put_in_system_file("${CMAKE_SYSTEM_CUSTOM_CODE}")
