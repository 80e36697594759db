cmake_minimum_required(VERSION 3.22)
project(safesquares VERSION 1.1.0 LANGUAGES CXX
  DESCRIPTION "Exact evaluator for random chess pieces on boards of any dimension")

option(SAFESQUARES_BUILD_TESTS "Build the tests" OFF)
option(SAFESQUARES_BUILD_BENCHMARKS "Build the kernel benchmarks" OFF)
option(SAFESQUARES_BUILD_PYTHON "Build the Python package, in python/ under the build folder" OFF)
option(SAFESQUARES_INSTALL "Add the rules that install and package the project" ${PROJECT_IS_TOP_LEVEL})
option(SAFESQUARES_UNITY "Compile each folder as one unit, which makes a full build much faster" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(src)

if(SAFESQUARES_INSTALL)
  include(cmake/Install.cmake)
elseif(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(safesquares_program PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(SAFESQUARES_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(SAFESQUARES_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
