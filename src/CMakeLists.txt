# Every folder is part of the library, apart from the two that have a target of their own.
file(GLOB library_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.cpp */*/*.cpp)
list(TRANSFORM library_sources REPLACE "/[^/]*$" "" OUTPUT_VARIABLE engine_folders)
list(REMOVE_DUPLICATES engine_folders)
list(REMOVE_ITEM engine_folders app/cli app/python)

# These folders read and plan, and leave the long loops to the engines. Optimising them in full would lengthen
# the first build, and gain nothing.
set(front_pattern "^(language|questions|app/(checking|commands|plots))")
set(front_folders ${engine_folders})
list(FILTER front_folders INCLUDE REGEX "${front_pattern}")
list(FILTER engine_folders EXCLUDE REGEX "${front_pattern}")

foreach(half IN ITEMS engine front)
  add_library(safesquares_${half} OBJECT)
  safesquares_configure(safesquares_${half})
  safesquares_add_folders(safesquares_${half} ${${half}_folders})
  target_include_directories(safesquares_${half} PRIVATE "${PROJECT_SOURCE_DIR}/include")
  target_link_libraries(safesquares_${half}
    PRIVATE Boost::headers Multiprecision::gmp ICU::uc TBB::tbb nlohmann_json::nlohmann_json)
  target_precompile_headers(safesquares_${half} PRIVATE ${safesquares_common_headers})
endforeach()
target_compile_options(safesquares_front PRIVATE $<$<CONFIG:Release>:-O1>)
set_source_files_properties(base/version.cpp PROPERTIES
  COMPILE_DEFINITIONS SAFESQUARES_VERSION="${PROJECT_VERSION}" SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)

add_library(safesquares STATIC $<TARGET_OBJECTS:safesquares_engine> $<TARGET_OBJECTS:safesquares_front>)
add_library(safesquares::safesquares ALIAS safesquares)
safesquares_configure(safesquares)
target_include_directories(safesquares PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(safesquares
  PUBLIC Boost::headers Multiprecision::gmp PRIVATE ICU::uc TBB::tbb Threads::Threads)

# A folder with generated sources or a target of its own describes it in its folder.cmake.
file(GLOB folder_rules CONFIGURE_DEPENDS */*/folder.cmake)
foreach(rules IN LISTS folder_rules)
  include("${rules}")
endforeach()
