# Defines safesquares::safesquares. The library is static, so its own dependencies are found too.
include(CMakeFindDependencyMacro)

list(PREPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
find_package(Multiprecision QUIET)
list(POP_FRONT CMAKE_MODULE_PATH)
if(NOT Multiprecision_FOUND)
  set(safesquares_FOUND FALSE)
  set(safesquares_NOT_FOUND_MESSAGE "safesquares needs the headers and libraries of GMP, MPFR and MPFI")
  return()
endif()

find_dependency(Boost 1.74 CONFIG)
find_dependency(TBB 2021)
find_dependency(fmt 8)
find_dependency(ICU 66 COMPONENTS uc)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/safesquares-targets.cmake")
