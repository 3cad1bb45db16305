# A program for each .cpp file here, built only when a benchmark or a test asks for it. The
# benchmarks compile the .cc files themselves, with the flags that suit each peer.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} EXCLUDE_FROM_ALL "${source}")
  sortie_configure(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/peers")
  target_link_libraries(${name} PRIVATE sortie_commands fmt::fmt hwy::hwy PNG::PNG)
endforeach()
