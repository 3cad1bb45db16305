# sortie_godot_addon makes addons/sortie in the build folder, ready to copy into a Godot project.
set(addon "${PROJECT_BINARY_DIR}/addons/sortie")

sortie_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}/extension")
add_library(sortie_godot MODULE ${sources})
sortie_configure(sortie_godot)
sortie_link_shared(sortie_godot sortie_godot_init)
cmake_path(GET SORTIE_GODOT_HEADER PARENT_PATH header_folder)
target_include_directories(sortie_godot SYSTEM PRIVATE "${header_folder}")

# As sortie.gdextension names it.
string(TOLOWER "${CMAKE_SYSTEM_NAME}.${CMAKE_SYSTEM_PROCESSOR}" platform)
string(REPLACE amd64 x86_64 platform "${platform}")
string(REPLACE aarch64 arm64 platform "${platform}")
set_target_properties(
  sortie_godot PROPERTIES PREFIX "" OUTPUT_NAME "sortie_godot.${platform}"
                          LIBRARY_OUTPUT_DIRECTORY "$<1:${addon}/bin>")

add_custom_target(
  sortie_godot_addon ALL
  COMMAND ${CMAKE_COMMAND} -E copy_directory "${CMAKE_CURRENT_SOURCE_DIR}/addon" "${addon}"
  COMMAND ${CMAKE_COMMAND} -E copy "${PROJECT_SOURCE_DIR}/NOTICES.txt" "${addon}"
  VERBATIM)
add_dependencies(sortie_godot_addon sortie_godot)
