list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")

find_package(Multiprecision REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(TBB 2021 REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(CLI11 2 REQUIRED)
find_package(ICU 66 REQUIRED COMPONENTS uc)
find_package(Threads REQUIRED)

# Before version 20, libc++ keeps std::stop_token behind a flag, which callers of the library need too.
include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_FLAGS -std=c++20)
check_cxx_source_compiles("#include <stop_token>\nint main() { return std::stop_token().stop_requested(); }"
  SAFESQUARES_HAS_STOP_TOKEN)
unset(CMAKE_REQUIRED_FLAGS)
if(NOT SAFESQUARES_HAS_STOP_TOKEN)
  set(safesquares_library_flags -fexperimental-library)
endif()
