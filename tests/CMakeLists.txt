find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# One test program for each folder that holds *_test.cpp files.
file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*_test.cpp)
list(TRANSFORM test_sources REPLACE "/.*" "" OUTPUT_VARIABLE test_folders)
list(REMOVE_DUPLICATES test_folders)

include(GoogleTest)
foreach(folder IN LISTS test_folders)
  set(target test_${folder})
  add_executable(${target})
  safesquares_configure(${target})
  safesquares_add_folders(${target} ${folder})
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  # Tests spend their time in the library, so optimising them would only slow the build.
  target_compile_options(${target} PRIVATE -O0)
  target_link_libraries(${target} PRIVATE safesquares GTest::gtest_main rapidcheck nlohmann_json::nlohmann_json)
  file(GLOB folder_files "${folder}/*.?pp")
  foreach(file IN LISTS folder_files)
    file(STRINGS "${file}" runs_program REGEX "support/program\\.hpp")
    if(runs_program)
      add_dependencies(${target} safesquares_program)
    endif()
  endforeach()
  gtest_discover_tests(${target} TEST_PREFIX "${folder}." DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    PROPERTIES ENVIRONMENT "SAFESQUARES_PROGRAM=${PROJECT_BINARY_DIR}/safesquares")
endforeach()

# The program on the manual's C++ page, which the test of the manual runs.
set(cpp_page "${PROJECT_SOURCE_DIR}/docs/cpp.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${cpp_page}")
file(READ "${cpp_page}" cpp_text)
string(REGEX MATCH "```cpp\n([^`]*)```" cpp_block "${cpp_text}")
file(CONFIGURE OUTPUT tour.cpp CONTENT "@CMAKE_MATCH_1@" @ONLY)
add_executable(tour "${CMAKE_CURRENT_BINARY_DIR}/tour.cpp")
target_compile_options(tour PRIVATE -O0)
target_link_libraries(tour PRIVATE safesquares)
add_dependencies(test_docs tour)

file(GLOB stored_tables CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/data/tables/*.csv")
foreach(table IN LISTS stored_tables)
  cmake_path(GET table STEM name)
  add_test(NAME program.check.${name} COMMAND safesquares_program check "${table}")
endforeach()
add_test(NAME program.verify COMMAND safesquares_program verify)
