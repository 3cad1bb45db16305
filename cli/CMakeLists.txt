sortie_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}")
add_executable(sortie ${sources})
add_executable(sortie::sortie ALIAS sortie)
sortie_configure(sortie)
set_target_properties(sortie PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_include_directories(sortie PRIVATE .)
target_compile_definitions(sortie PRIVATE SORTIE_VERSION="${PROJECT_VERSION}")
target_link_libraries(sortie PRIVATE sortie_suite CLI11::CLI11 fmt::fmt)

# CLI11 is slow to compile, and slower still to optimise, for no gain.
set_source_files_properties(
  parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                        COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)
