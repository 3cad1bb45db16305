# All but main is a library, so that the fuzzer can run command lines too.
sortie_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}")
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(sortie_cli STATIC ${sources})
sortie_configure(sortie_cli)
target_include_directories(sortie_cli PUBLIC .)
target_compile_definitions(sortie_cli PRIVATE SORTIE_VERSION="${PROJECT_VERSION}")
target_link_libraries(sortie_cli PUBLIC sortie_commands PRIVATE CLI11::CLI11 fmt::fmt)

# CLI11 is slow to compile, and slower still to optimise, for no gain.
set_source_files_properties(
  parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                        COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)

add_executable(sortie main.cpp)
add_executable(sortie::sortie ALIAS sortie)
sortie_configure(sortie)
set_target_properties(sortie PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(sortie PRIVATE sortie_cli)
if(SORTIE_SOURCES)
  target_link_options(sortie PRIVATE -static LINKER:--gc-sections)
endif()
if(WIN32)
  enable_language(RC)
  target_sources(sortie PRIVATE windows/sortie.rc)
  # As deep as Linux's, which the limits on nesting take for granted.
  target_link_options(sortie PRIVATE LINKER:--stack,8388608)
endif()
