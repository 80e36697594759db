find_package(ICU 66 REQUIRED COMPONENTS uc i18n)
target_link_libraries(safesquares PRIVATE ICU::i18n ICU::uc)

# Of the large i18n library only the detector of encodings is used, and loading all of it adds a millisecond to
# each start. So the program takes the detector from the archive, which is not fit for the Python module.
cmake_path(GET ICU_I18N_LIBRARY_RELEASE PARENT_PATH icu_folder)
find_library(SAFESQUARES_ICU_I18N_ARCHIVE libicui18n.a PATHS "${icu_folder}" NO_DEFAULT_PATH)
if(SAFESQUARES_ICU_I18N_ARCHIVE AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_libraries(safesquares_program PRIVATE "${SAFESQUARES_ICU_I18N_ARCHIVE}")
  target_link_options(safesquares_program PRIVATE LINKER:--as-needed)
endif()
