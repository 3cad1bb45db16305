# Builds each library from Debian's source in SORTIE_SOURCES, under the name that
# LinkedLibraries.cmake would find it by. Debian's own static libraries will not do: some are
# missing, none is for Windows, and they cannot go into a shared library.
enable_language(C)
find_package(Threads REQUIRED)
set(made "${PROJECT_BINARY_DIR}/libraries")

# sortie_build_library(NAME FOLDER SOURCES glob... [INCLUDE folder...] [DEFINE macro...] [EXCEPT regex])
function(sortie_build_library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 library "" "EXCEPT" "SOURCES;INCLUDE;DEFINE")
  list(TRANSFORM library_SOURCES PREPEND "${SORTIE_SOURCES}/${folder}/")
  list(TRANSFORM library_INCLUDE PREPEND "${SORTIE_SOURCES}/${folder}/")
  file(GLOB sources ${library_SOURCES})
  if(library_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "/(${library_EXCEPT})[^/]*$")
  endif()
  string(MAKE_C_IDENTIFIER "built_${folder}" target)
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${sources})
  add_library(${name} ALIAS ${target})
  target_include_directories(${target} SYSTEM PUBLIC ${library_INCLUDE} "${made}/${folder}")
  target_compile_definitions(${target} PUBLIC ${library_DEFINE})
  target_compile_options(${target} PRIVATE -O2 -w -ffp-contract=off -ffunction-sections -fdata-sections)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
                                             CXX_VISIBILITY_PRESET hidden)
endfunction()

function(sortie_copy_source folder from to)
  configure_file("${SORTIE_SOURCES}/${folder}/${from}" "${made}/${folder}/${to}" COPYONLY)
endfunction()

sortie_build_library(fmt::fmt fmtlib SOURCES src/format.cc INCLUDE include)
sortie_build_library(hwy::hwy highway INCLUDE . DEFINE HWY_STATIC_DEFINE
                     SOURCES hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc)
sortie_build_library(pugixml::pugixml pugixml SOURCES src/pugixml.cpp INCLUDE src)
sortie_build_library(ZLIB::ZLIB zlib SOURCES *.c EXCEPT gz INCLUDE .)
sortie_build_library(PkgConfig::sortie_zstd libzstd SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c
                     INCLUDE lib DEFINE ZSTD_DISABLE_ASM)

sortie_build_library(PkgConfig::sortie_webp libwebp SOURCES src/dec/*.c src/dsp/*.c src/utils/*.c INCLUDE src)
target_include_directories(built_libwebp PRIVATE "${SORTIE_SOURCES}/libwebp")

sortie_copy_source(libpng1.6 scripts/pnglibconf.h.prebuilt pnglibconf.h)
sortie_build_library(PNG::PNG libpng1.6 SOURCES png*.c EXCEPT pngtest INCLUDE .)
target_link_libraries(built_libpng1_6 PUBLIC ZLIB::ZLIB)
target_compile_definitions(built_libpng1_6 PRIVATE PNG_ARM_NEON_OPT=0)

set(SORTIE_CLIPPER built::clipper)
sortie_copy_source(libpolyclipping cpp/clipper.hpp polyclipping/clipper.hpp)
sortie_build_library(${SORTIE_CLIPPER} libpolyclipping SOURCES cpp/clipper.cpp)

sortie_build_library(PkgConfig::sortie_yaml libyaml SOURCES src/*.c INCLUDE include DEFINE YAML_DECLARE_STATIC)
target_compile_definitions(built_libyaml PRIVATE YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2
                                                 YAML_VERSION_PATCH=5 YAML_VERSION_STRING="0.2.5")

sortie_copy_source(pcre2 src/pcre2.h.generic pcre2.h)
sortie_copy_source(pcre2 src/config.h.generic private/config.h)
sortie_copy_source(pcre2 src/pcre2_chartables.c.dist pcre2_chartables.c)
sortie_build_library(PkgConfig::sortie_pcre2 pcre2 SOURCES src/pcre2_*.c DEFINE PCRE2_STATIC
                     EXCEPT "pcre2_(dftables|fuzz|jit_m|jit_test|printint|ucptables)")
target_sources(built_pcre2 PRIVATE "${made}/pcre2/pcre2_chartables.c")
target_include_directories(built_pcre2 PRIVATE "${made}/pcre2/private" "${SORTIE_SOURCES}/pcre2/src")
target_compile_definitions(built_pcre2 PRIVATE HAVE_CONFIG_H HAVE_MEMMOVE PCRE2_CODE_UNIT_WIDTH=8
                                               SUPPORT_UNICODE)

# These are only headers, and the same for any system. A cross compiler must not see the rest of
# /usr/include, so each gets a link in a folder of ours.
file(MAKE_DIRECTORY "${made}/headers")
foreach(folder CLI nlohmann stb)
  file(CREATE_LINK "/usr/include/${folder}" "${made}/headers/${folder}" SYMBOLIC)
endforeach()
set(SORTIE_STB_FOLDER "${made}/headers")
foreach(name CLI11::CLI11 nlohmann_json::nlohmann_json)
  add_library(${name} INTERFACE IMPORTED)
  target_include_directories(${name} INTERFACE "${made}/headers")
endforeach()

# The folders are no part of the result, so that any checkout gives the same bytes.
foreach(folder "${SORTIE_SOURCES}" "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
  string(APPEND CMAKE_C_FLAGS " \"-ffile-prefix-map=${folder}=.\"")
  string(APPEND CMAKE_CXX_FLAGS " \"-ffile-prefix-map=${folder}=.\"")
endforeach()
if(WIN32)
  add_link_options(-s -static LINKER:--no-insert-timestamp)
else()
  add_link_options(-s -static-libstdc++ -static-libgcc)
endif()
