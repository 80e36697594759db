# Registers each commands/NAME.cpp, which defines NAME_command().
file(GLOB command_files CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/../commands/*.cpp")
list(TRANSFORM command_files REPLACE ".*/(.*)\\.cpp$" "\\1" OUTPUT_VARIABLE command_names)

set(command_declarations "")
set(command_entries "")
foreach(name IN LISTS command_names)
  string(APPEND command_declarations "Command ${name}_command();\n")
  string(APPEND command_entries "      {\"${name}\", ${name}_command},\n")
endforeach()

set(command_list "${CMAKE_CURRENT_BINARY_DIR}/generated/command_list.cpp")
configure_file("${CMAKE_CURRENT_LIST_DIR}/command_list.cpp.in" "${command_list}" @ONLY)
target_sources(safesquares_engine PRIVATE "${command_list}")
set_source_files_properties("${command_list}" PROPERTIES UNITY_GROUP app_queries)
