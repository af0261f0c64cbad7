# Build folders name this file in their cache, so that they keep the launchers when CMake runs again by itself.
if(NOT CMAKE_VERSION VERSION_LESS 3.19)
  include("${CMAKE_CURRENT_LIST_DIR}/launchers.CMakeTmp.cmake")
endif()
