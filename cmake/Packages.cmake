# `cpack` in the build folder makes a .deb and a .tar.gz.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The sortie project")
set(CPACK_PACKAGE_VENDOR "The sortie project")
set(CPACK_PACKAGE_DESCRIPTION
    "sortie checks a Godot project, records a game and holds it to golden files, and
plays and draws movement, bullet patterns and tile levels, from a build script.")
string(TOLOWER "sortie-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only sortie::library needs these.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libfmt-dev, libhwy-dev, libpcre2-dev, libpng-dev, \
libpolyclipping-dev, libpugixml-dev, libwebp-dev, libyaml-dev, libzstd-dev, pkgconf, zlib1g-dev")

include(CPack)
