# For find_package(jitkiln). It defines jitkiln::jitkiln, the shared library, jitkiln::static, and
# jitkiln::fortran if that is installed. Its paths are relative, so the installation can be moved.
if(TARGET jitkiln::jitkiln)
  return()
endif()
get_filename_component(_jitkiln_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(_jitkiln_prefix "${_jitkiln_prefix}/../../.." ABSOLUTE)

function(_jitkiln_import name kind file needs)
  add_library(jitkiln::${name} ${kind} IMPORTED)
  set_target_properties(jitkiln::${name} PROPERTIES
    IMPORTED_LOCATION "${_jitkiln_prefix}/lib/${file}"
    INTERFACE_INCLUDE_DIRECTORIES "${_jitkiln_prefix}/include"
    INTERFACE_LINK_LIBRARIES "${needs}")
endfunction()

_jitkiln_import(jitkiln SHARED libjitkiln.so "")
_jitkiln_import(static STATIC libjitkiln.a "dl;m;-pthread")
if(EXISTS "${_jitkiln_prefix}/lib/libjitkiln_fortran.a")
  _jitkiln_import(fortran STATIC libjitkiln_fortran.a "jitkiln::jitkiln;-pthread")
endif()
unset(_jitkiln_prefix)
