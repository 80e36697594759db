add_library(safesquares STATIC)
add_library(safesquares::safesquares ALIAS safesquares)
safesquares_configure(safesquares)

# Every folder is part of the library, apart from the two that have a target of their own.
file(GLOB library_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.cpp */*/*.cpp)
list(TRANSFORM library_sources REPLACE "/[^/]*$" "" OUTPUT_VARIABLE library_folders)
list(REMOVE_DUPLICATES library_folders)
list(REMOVE_ITEM library_folders app/cli app/python)
safesquares_add_folders(safesquares ${library_folders})
target_precompile_headers(safesquares PRIVATE ${safesquares_common_headers})

target_include_directories(safesquares PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(safesquares
  PUBLIC Boost::headers Multiprecision::gmp
  PRIVATE ICU::uc TBB::tbb Threads::Threads $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_source_files_properties(base/version.cpp PROPERTIES
  COMPILE_DEFINITIONS SAFESQUARES_VERSION="${PROJECT_VERSION}" SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)

# A folder with generated sources or a target of its own describes it in its folder.cmake.
file(GLOB folder_rules CONFIGURE_DEPENDS */*/folder.cmake)
foreach(rules IN LISTS folder_rules)
  include("${rules}")
endforeach()
