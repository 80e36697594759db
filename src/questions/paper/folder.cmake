# Embeds the statements of the paper and the article, so that `verify` needs no file at run time.
foreach(source IN ITEMS paper article)
  set(statements_file "${PROJECT_SOURCE_DIR}/data/${source}-statements.txt")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${statements_file}")
  file(READ "${statements_file}" ${source}_statements)
endforeach()

set(paper_source "${CMAKE_CURRENT_BINARY_DIR}/generated/paper_statements.cpp")
configure_file("${CMAKE_CURRENT_LIST_DIR}/embedded.cpp.in" "${paper_source}" @ONLY)
target_sources(safesquares_front PRIVATE "${paper_source}")
set_source_files_properties("${paper_source}" PROPERTIES UNITY_GROUP questions_paper)
