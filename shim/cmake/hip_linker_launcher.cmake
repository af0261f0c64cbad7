# Build folders that release 0.1 has configured name this file in their cache.
if(NOT CMAKE_VERSION VERSION_LESS 3.19)
  include("${CMAKE_CURRENT_LIST_DIR}/launchers.CMakeTmp.cmake")
endif()
