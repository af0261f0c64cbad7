# The rule cmake-launcher passes this file with -C. Only cache entries outlive such a script, so it borrows
# CMAKE_PROJECT_INCLUDE_BEFORE to get into the project. The hook gives that back before anything else.
if(CMAKE_VERSION VERSION_LESS 3.19)
  return()
endif()
cmake_policy(VERSION 3.19)

# CMake leaves a path with "CMakeTmp" out of the build files' dependencies, so a host project shows no trace.
set(hook "${CMAKE_CURRENT_LIST_DIR}/hook.CMakeTmp.cmake")
if(DEFINED ENV{_HIPSHIM_LLVM_BIN})
  set(_HIPSHIM_LLVM_BIN "$ENV{_HIPSHIM_LLVM_BIN}" CACHE INTERNAL "The folder of ROCm's clang")
endif()
if(NOT DEFINED CACHE{CMAKE_PROJECT_INCLUDE_BEFORE})
  unset(_HIPSHIM_USERS_INCLUDE CACHE)
  set(CMAKE_PROJECT_INCLUDE_BEFORE "${hook}" CACHE FILEPATH "Borrowed by hipshim until project() runs")
  # A set(CACHE) of the project gives it a type, which the hook then notices.
  set_property(CACHE CMAKE_PROJECT_INCLUDE_BEFORE PROPERTY TYPE UNINITIALIZED)
elseif(NOT CMAKE_PROJECT_INCLUDE_BEFORE STREQUAL hook)
  set(_HIPSHIM_USERS_INCLUDE "${CMAKE_PROJECT_INCLUDE_BEFORE}" CACHE INTERNAL "")
  set_property(CACHE CMAKE_PROJECT_INCLUDE_BEFORE PROPERTY VALUE "${hook}")
endif()
