# One target a module. USES is the table of what a module may include, with whatever those use;
# scripts/lint holds the includes to it.
function(sortie_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "" "USES;LIBRARIES")
  sortie_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}/sortie/${name}")
  if(NOT sources)
    file(CONFIGURE OUTPUT empty.cpp CONTENT "")
    set(sources "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
  endif()
  add_library(sortie_${name} STATIC ${sources})
  sortie_configure(sortie_${name})
  target_include_directories(sortie_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  list(TRANSFORM module_USES PREPEND sortie_)
  target_link_libraries(sortie_${name} PUBLIC ${module_USES} PRIVATE fmt::fmt ${module_LIBRARIES})
endfunction()

set(json $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

sortie_module(core LIBRARIES Threads::Threads)
sortie_module(document USES core LIBRARIES ${json} pugixml::pugixml PkgConfig::sortie_pcre2 sortie_libcsv)
sortie_module(canvas USES core LIBRARIES PNG::PNG PkgConfig::sortie_agg PkgConfig::sortie_cgif)
sortie_module(report USES document LIBRARIES ${json})
sortie_module(trace USES document)
sortie_module(tiles USES document canvas LIBRARIES pugixml::pugixml ZLIB::ZLIB PkgConfig::sortie_zstd)
sortie_module(bulletml USES document LIBRARIES pugixml::pugixml)
sortie_module(scene USES trace tiles LIBRARIES hwy::hwy)
sortie_module(stage USES scene bulletml LIBRARIES hwy::hwy)
sortie_module(dodge USES stage)
sortie_module(preview USES trace canvas)
sortie_module(job USES report dodge preview LIBRARIES ${json})
sortie_module(suite USES job)

target_include_directories(sortie_canvas SYSTEM PRIVATE "${SORTIE_STB_FOLDER}")
target_compile_definitions(sortie_report PRIVATE SORTIE_VERSION="${PROJECT_VERSION}")

# Compiles files into `target`, behind one of the functions in core/embedded.hpp.
function(sortie_embed target function)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND ${CMAKE_COMMAND} "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${ARGN}" -DFUNCTION=${function}
            "-DOUTPUT=${output}" -P "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
    DEPENDS ${ARGN} "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
  set_source_files_properties(
    "${output}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                           COMPILE_OPTIONS $<$<CXX_COMPILER_ID:Clang>:-Wno-overlength-strings>)
endfunction()

file(GLOB embedded CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/schemas/*.json"
     "${PROJECT_SOURCE_DIR}/fixtures/starters/*.*" sortie/*/assets/*)
sortie_embed(sortie_document embedded_files ${embedded})
sortie_embed(sortie_canvas embedded_fonts "${SORTIE_ALPHABET_FONT}" "${SORTIE_CJK_FONT}")
