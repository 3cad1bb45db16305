# sortie::library: scenes with behaviours of one's own. lib/include is its whole interface.
add_library(sortie_library INTERFACE)
add_library(sortie::library ALIAS sortie_library)
set_target_properties(sortie_library PROPERTIES EXPORT_NAME library)
target_link_libraries(sortie_library INTERFACE sortie_analysis)
# A behaviour gives the same bits everywhere only if it is compiled as sortie is.
target_compile_options(
  sortie_library INTERFACE "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off;-fno-tree-vectorize>")

# Links a shared library out of the layers. It exports the symbols that match `exported` and no
# others, and keeps only the code, and the other libraries, that those need.
function(sortie_link_shared target exported)
  target_link_libraries(${target} PRIVATE sortie_api)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    set(script "${CMAKE_CURRENT_BINARY_DIR}/${target}.map")
    file(CONFIGURE OUTPUT "${script}" CONTENT "{ global: ${exported}; local: *; };\n")
    target_link_options(${target} PRIVATE "LINKER:--version-script=${script}" LINKER:--as-needed)
  endif()
  if(NOT MSVC AND NOT APPLE)
    target_link_options(${target} PRIVATE LINKER:--gc-sections $<$<CONFIG:Release>:-s>)
  endif()
endfunction()

# sortie::c: libsortie.so or libsortie.dll, behind <sortie/sortie.h>.
target_compile_definitions(sortie_api PRIVATE SORTIE_BUILDING_LIBRARY)
add_library(sortie_c SHARED $<TARGET_OBJECTS:sortie_api>)
add_library(sortie::c ALIAS sortie_c)
sortie_link_shared(sortie_c "sortie_*")
target_include_directories(sortie_c INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib/include>)
# The file has no version in its name: a game ships its own copy, and the header only ever grows.
set_target_properties(
  sortie_c PROPERTIES OUTPUT_NAME sortie EXPORT_NAME c LINKER_LANGUAGE CXX
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
if(WIN32)
  set_target_properties(sortie_c PROPERTIES PREFIX lib)  # The name that Sortie.cs asks for.
endif()
