# For find_package(jitkiln). It defines jitkiln::jitkiln, the shared library, jitkiln::static, and
# jitkiln::fortran if that is installed. Its paths are relative, so the installation can be moved.
cmake_policy(VERSION 4.4)
if(TARGET jitkiln::jitkiln)
  return()
endif()

function(_jitkiln_import name kind file needs)
  add_library(jitkiln::${name} ${kind} IMPORTED)
  set_target_properties(jitkiln::${name} PROPERTIES
    IMPORTED_LOCATION "${prefix}/lib/${file}"
    INTERFACE_INCLUDE_DIRECTORIES "${prefix}/include"
    INTERFACE_LINK_LIBRARIES "${needs}")
endfunction()

block()
  file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}/../../.." prefix)
  _jitkiln_import(jitkiln SHARED libjitkiln.so "")
  _jitkiln_import(static STATIC libjitkiln.a "dl;m;-pthread")
  if(EXISTS "${prefix}/lib/libjitkiln_fortran.a")
    _jitkiln_import(fortran STATIC libjitkiln_fortran.a "jitkiln::jitkiln;-pthread")
  endif()
endblock()
