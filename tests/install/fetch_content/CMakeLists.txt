# Builds EXAMPLE against the library fetched from REPOSITORY; see scripts/try-installs.
cmake_minimum_required(VERSION 3.22)
project(fetched_queens LANGUAGES CXX)

include(FetchContent)
# The two folders lie as in the script's other builds, so that ccache sees the same paths.
FetchContent_Declare(safesquares GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main
  SOURCE_DIR "${PROJECT_BINARY_DIR}/fetched" BINARY_DIR "${PROJECT_BINARY_DIR}/fetched/build"
  PATCH_COMMAND "${CMAKE_COMMAND}" -E make_directory build)
FetchContent_MakeAvailable(safesquares)

add_executable(queens "${EXAMPLE}")
target_link_libraries(queens PRIVATE safesquares::safesquares)
