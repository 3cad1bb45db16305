# One target a layer. USES is the table of what a layer may include, with whatever those use;
# scripts/lint holds the includes to it.
function(sortie_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;LIBRARIES")
  sortie_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
  add_library(sortie_${name} STATIC ${sources})
  sortie_configure(sortie_${name})
  target_include_directories(sortie_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                                   $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  list(TRANSFORM layer_USES PREPEND sortie_)
  target_link_libraries(sortie_${name} PUBLIC ${layer_USES} PRIVATE ${layer_LIBRARIES})
endfunction()

set(json $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

sortie_layer(runtime LIBRARIES hwy::hwy Threads::Threads)
sortie_layer(os LIBRARIES fmt::fmt Threads::Threads)
sortie_layer(formats USES runtime os LIBRARIES fmt::fmt ${json} pugixml::pugixml PkgConfig::sortie_pcre2 PNG::PNG
                                            PkgConfig::sortie_yaml)
sortie_layer(trace USES formats LIBRARIES fmt::fmt ${json})
sortie_layer(project USES formats LIBRARIES fmt::fmt PkgConfig::sortie_zstd)
sortie_layer(load USES trace project LIBRARIES fmt::fmt ${json} pugixml::pugixml ZLIB::ZLIB PkgConfig::sortie_zstd ${SORTIE_CLIPPER})
sortie_layer(analysis USES load LIBRARIES fmt::fmt ${json})
sortie_layer(render USES analysis LIBRARIES fmt::fmt PkgConfig::sortie_webp)
sortie_layer(commands USES render LIBRARIES fmt::fmt ${json})
sortie_layer(api USES load LIBRARIES fmt::fmt)

# Vectors with no fixed size cannot be the members of a struct, and a CPU with SSSE3 alone is too
# rare to compile everything once more for.
target_compile_definitions(
  sortie_runtime PRIVATE "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
target_include_directories(sortie_render SYSTEM PRIVATE "${SORTIE_STB_FOLDER}")
target_compile_definitions(sortie_commands PRIVATE SORTIE_VERSION="${PROJECT_VERSION}")

# Compiles files into `target`, behind one of the functions in formats/source/embedded.hpp.
function(sortie_embed target function)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND ${CMAKE_COMMAND} "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${ARGN}" -DFUNCTION=${function}
            "-DOUTPUT=${output}" -P "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
    DEPENDS ${ARGN} "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
    VERBATIM)
  # Without a target of its own, the file and all that follows it would wait for the layers above.
  add_custom_target(sortie_${function} DEPENDS "${output}")
  add_dependencies(${target} sortie_${function})
  target_sources(${target} PRIVATE "${output}")
  set_source_files_properties(
    "${output}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                           COMPILE_OPTIONS $<$<CXX_COMPILER_ID:Clang>:-Wno-overlength-strings>)
endfunction()

file(GLOB embedded CONFIGURE_DEPENDS
     "${PROJECT_SOURCE_DIR}/fixtures/starters/*.*" */*/assets/*)
sortie_embed(sortie_formats embedded_files ${embedded})
sortie_embed(sortie_render embedded_fonts "${SORTIE_ALPHABET_FONT}" "${SORTIE_CJK_FONT}")
