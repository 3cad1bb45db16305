# A program for each file here, built only when a benchmark asks for it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} EXCLUDE_FROM_ALL "${source}")
  sortie_configure(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/peers")
  target_link_libraries(${name} PRIVATE sortie_commands fmt::fmt hwy::hwy PNG::PNG)
endforeach()
