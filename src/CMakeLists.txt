add_library(safesquares STATIC)
add_library(safesquares::safesquares ALIAS safesquares)
safesquares_configure(safesquares)

# A folder uses only those before it.
safesquares_add_folders(safesquares
  core numbers expression board census pairs sums statistics cubature limits placements
  claims paper queries queries/commands report)

target_include_directories(safesquares PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(safesquares
  PUBLIC Boost::headers Multiprecision::gmp
  PRIVATE TBB::tbb Threads::Threads $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_source_files_properties(core/version.cpp PROPERTIES
  COMPILE_DEFINITIONS SAFESQUARES_VERSION="${PROJECT_VERSION}" SKIP_UNITY_BUILD_INCLUSION ON)

# A folder with generated sources or a target of its own describes it in its folder.cmake.
file(GLOB folder_rules CONFIGURE_DEPENDS */folder.cmake)
foreach(rules IN LISTS folder_rules)
  include("${rules}")
endforeach()
