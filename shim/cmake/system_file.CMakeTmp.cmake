# Makes LINE, which may be empty, hipshim's only line in the build folder's CMakeSystem.cmake, if that exists.
function(_hipshim_put_in_system_file line)
  set(file "${CMAKE_BINARY_DIR}/CMakeFiles/${CMAKE_VERSION}/CMakeSystem.cmake")
  if(EXISTS "${file}")
    file(READ "${file}" old)
    string(REGEX REPLACE "include\\([^\n]*/launchers.CMakeTmp.cmake]==] OPTIONAL\\)" "" others "${old}")
    if(NOT old STREQUAL "${others}${line}")
      file(WRITE "${file}" "${others}${line}")
    endif()
  endif()
endfunction()

# Whenever CMake writes that file anew, it copies this cache entry into it.
function(_hipshim_put_in_new_system_file)
  # CMake leaves a path with "CMakeTmp" out of the build files' dependencies, so a host project shows no trace.
  set(line "include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/launchers.CMakeTmp.cmake]==] OPTIONAL)")
  set(CMAKE_SYSTEM_CUSTOM_CODE "${line}" CACHE INTERNAL "Set by hipshim until project() runs")
endfunction()
