if(NOT SAFESQUARES_BUILD_PYTHON)
  return()
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

pybind11_add_module(safesquares_python MODULE NO_EXTRAS)
safesquares_configure(safesquares_python)
safesquares_add_folders(safesquares_python app/python)
target_link_libraries(safesquares_python PRIVATE safesquares Threads::Threads)
# Python may hold other modules with their own fmt or Boost, so the library's symbols stay private.
target_link_options(safesquares_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

# With PYTHONPATH=build/python, the package works without being installed.
set(package "${PROJECT_BINARY_DIR}/python/safesquares")
set_target_properties(safesquares_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY "${package}")
file(MAKE_DIRECTORY "${package}")
file(GLOB package_files CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/safesquares/*.*")
foreach(file IN LISTS package_files)
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK "${file}" "${package}/${name}" SYMBOLIC)
endforeach()
