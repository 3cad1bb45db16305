# What sortie's code links to. It is installed, since users of sortie::library must link them too.
find_package(fmt 9 REQUIRED)
find_package(hwy 1.0 REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

find_library(SORTIE_CLIPPER polyclipping REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(sortie_pcre2 REQUIRED IMPORTED_TARGET libpcre2-8)
pkg_check_modules(sortie_webp REQUIRED IMPORTED_TARGET libwebp)
pkg_check_modules(sortie_yaml REQUIRED IMPORTED_TARGET yaml-0.1>=0.2.5)
pkg_check_modules(sortie_zstd REQUIRED IMPORTED_TARGET libzstd)
