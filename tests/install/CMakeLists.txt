cmake_minimum_required(VERSION 3.13)
project(user C CXX Fortran)

find_package(jitkiln 99 QUIET)
if(jitkiln_FOUND)
  message(FATAL_ERROR "version 99 was found")
endif()
find_package(jitkiln ${VERSION} REQUIRED)

configure_file(saxpy.c saxpy.cpp COPYONLY)
foreach(library jitkiln static)
  add_executable(c_${library} saxpy.c)
  add_executable(cpp_${library} "${CMAKE_BINARY_DIR}/saxpy.cpp")
  target_link_libraries(c_${library} jitkiln::${library})
  target_link_libraries(cpp_${library} jitkiln::${library})
endforeach()

add_executable(fortran ../../samples/fortran/heat.f90)
target_link_libraries(fortran jitkiln::fortran)
