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
