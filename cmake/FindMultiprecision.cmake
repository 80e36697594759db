# Finds GMP, MPFR and MPFI, which ship no CMake packages, as Multiprecision::gmp, ::mpfr and ::mpfi.
include(FindPackageHandleStandardArgs)

set(_multiprecision_required)
foreach(_name gmp mpfr mpfi)
  find_path(Multiprecision_${_name}_INCLUDE_DIR ${_name}.h)
  find_library(Multiprecision_${_name}_LIBRARY ${_name})
  list(APPEND _multiprecision_required Multiprecision_${_name}_LIBRARY Multiprecision_${_name}_INCLUDE_DIR)
endforeach()
find_package_handle_standard_args(Multiprecision REQUIRED_VARS ${_multiprecision_required})

if(Multiprecision_FOUND AND NOT TARGET Multiprecision::gmp)
  set(_multiprecision_below "")
  foreach(_name gmp mpfr mpfi)
    add_library(Multiprecision::${_name} UNKNOWN IMPORTED)
    set_target_properties(Multiprecision::${_name} PROPERTIES
      IMPORTED_LOCATION "${Multiprecision_${_name}_LIBRARY}"
      INTERFACE_INCLUDE_DIRECTORIES "${Multiprecision_${_name}_INCLUDE_DIR}"
      INTERFACE_LINK_LIBRARIES "${_multiprecision_below}")
    set(_multiprecision_below Multiprecision::${_name})
  endforeach()
endif()
