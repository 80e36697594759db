# The program, the library with its headers, the man page, and the files by which other builds find them.
# A wheel holds only the Python module and the program; pyproject.toml adds the licence and the notices.
if(SKBUILD)
  install(TARGETS safesquares_python LIBRARY DESTINATION safesquares)
  install(TARGETS safesquares_program RUNTIME DESTINATION "${SKBUILD_SCRIPTS_DIR}")
  return()
endif()

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS safesquares_program)
install(TARGETS safesquares EXPORT safesquares-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/safesquares TYPE INCLUDE)

# The notices go into the file `copyright`, which slim Debian images keep when they drop all other documents.
set(staged "${PROJECT_BINARY_DIR}/package")
file(READ LICENSE licence)
file(READ NOTICE notices)
file(WRITE "${staged}/copyright" "${licence}\n\n${notices}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS LICENSE NOTICE)
install(FILES "${staged}/copyright" DESTINATION "${CMAKE_INSTALL_DOCDIR}")
if(NOT CMAKE_CROSSCOMPILING)
  install(FILES "${PROJECT_BINARY_DIR}/safesquares.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/safesquares")
install(EXPORT safesquares-targets NAMESPACE safesquares:: DESTINATION "${package_dir}")
write_basic_package_version_file("${staged}/safesquares-config-version.cmake" COMPATIBILITY SameMajorVersion)
install(FILES cmake/safesquares-config.cmake cmake/FindMultiprecision.cmake
  "${staged}/safesquares-config-version.cmake" DESTINATION "${package_dir}")

# The .pc file finds the headers from its own place, so that a prefix may be chosen late, or moved.
file(RELATIVE_PATH libdir_to_includedir "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/safesquares.pc.in "${staged}/safesquares.pc" @ONLY)
install(FILES "${staged}/safesquares.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The safesquares project")
  set(CPACK_PACKAGE_DESCRIPTION
    "Gives the proportion of a board that random pieces leave safe, as exact\nfractions and proven decimals. Holds the program, the C++ library and its headers.")
  set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  # dpkg-shlibdeps adds what the program loads. These are what the headers and the static library need.
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libboost-dev, libfmt-dev, libgmp-dev, libicu-dev, libmpfi-dev, libmpfr-dev, libtbb-dev")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gnuplot-nox | gnuplot")
  include(CPack)
endif()
