# Gives a target the project's language settings and warnings, and sight of the internal headers.
function(safesquares_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
    UNITY_BUILD ${SAFESQUARES_UNITY} UNITY_BUILD_MODE GROUP)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  # A switch that misses a model must not compile.
  target_compile_options(${target} PRIVATE -Werror=switch)
  # Proven rounding bounds count every floating-point operation, so none may be fused.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -ffp-contract=off
    $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  # GCC 12 sees overflows in "text" + std::string that are not there.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow)
  endif()
  target_compile_options(${target} PUBLIC ${safesquares_library_flags})
  target_link_libraries(${target} PRIVATE Multiprecision::mpfi fmt::fmt)
endfunction()

# Headers that nearly every folder reads. Parsing them once saves a third of a full build.
set(safesquares_common_headers <algorithm> <chrono> <functional> <map> <memory> <mutex> <numeric> <optional> <ranges>
  <set> <span> <stop_token> <unordered_map> <variant> <vector> <boost/multiprecision/gmp.hpp> <fmt/format.h>)

# Adds the sources of each folder as one unity group: file-local names must differ within a folder.
function(safesquares_add_folders target)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp")
    string(MAKE_C_IDENTIFIER "${folder}" group)
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
