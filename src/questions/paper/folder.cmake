# Embeds the paper's statements, so that `verify` needs no file at run time.
set(paper_statements_file "${PROJECT_SOURCE_DIR}/data/paper-statements.txt")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${paper_statements_file}")
file(READ "${paper_statements_file}" paper_statements)

set(paper_source "${CMAKE_CURRENT_BINARY_DIR}/generated/paper_statements.cpp")
configure_file("${CMAKE_CURRENT_LIST_DIR}/embedded.cpp.in" "${paper_source}" @ONLY)
target_sources(safesquares_front PRIVATE "${paper_source}")
set_source_files_properties("${paper_source}" PROPERTIES UNITY_GROUP questions_paper)
