# What sortie's code links to. It is installed, since users of sortie::library must link them too.
find_package(fmt 9 REQUIRED)
find_package(hwy 1.0 REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(sortie_agg REQUIRED IMPORTED_TARGET libagg)
pkg_check_modules(sortie_cgif REQUIRED IMPORTED_TARGET cgif)
pkg_check_modules(sortie_pcre2 REQUIRED IMPORTED_TARGET libpcre2-8)
pkg_check_modules(sortie_zstd REQUIRED IMPORTED_TARGET libzstd)

# libcsv has no CMake or pkg-config file. It is LGPL, so it stays a shared library.
find_library(SORTIE_CSV_LIBRARY csv REQUIRED)
if(NOT TARGET sortie_libcsv)
  add_library(sortie_libcsv UNKNOWN IMPORTED)
  set_target_properties(sortie_libcsv PROPERTIES IMPORTED_LOCATION "${SORTIE_CSV_LIBRARY}")
endif()
