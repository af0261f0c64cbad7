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

# CMake leaves a path with "CMakeTmp" out of the build files' dependencies, so a host project shows no trace.
set(line "include([==[${CMAKE_CURRENT_LIST_DIR}/launchers.CMakeTmp.cmake]==] OPTIONAL)")
_hipshim_put_in_system_file("${line}")
# For a new folder, CMake has yet to write the file, and copies this into it.
set(CMAKE_SYSTEM_CUSTOM_CODE "${line}" CACHE INTERNAL "Set by hipshim until project() runs")
