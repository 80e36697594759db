add_executable(safesquares_program)
safesquares_configure(safesquares_program)
safesquares_add_folders(safesquares_program app/cli)
target_link_libraries(safesquares_program PRIVATE safesquares CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)
# Optimising the parser of options in full would take longer than any other folder, and gain nothing.
target_compile_options(safesquares_program PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(safesquares_program PROPERTIES
  OUTPUT_NAME safesquares RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# The program writes its own man page, from the same descriptors as its help.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET safesquares_program POST_BUILD
    COMMAND safesquares_program --man-page > "${PROJECT_BINARY_DIR}/safesquares.1"
    BYPRODUCTS "${PROJECT_BINARY_DIR}/safesquares.1")
endif()
