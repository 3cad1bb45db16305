# find_package(sortie) gives sortie::sortie, the program, and the functions in SortieFunctions.cmake.
# With COMPONENTS library it also gives sortie::library, and with COMPONENTS c, sortie::c.
include("${CMAKE_CURRENT_LIST_DIR}/Program.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/SortieFunctions.cmake")

foreach(sortie_component IN LISTS sortie_FIND_COMPONENTS)
  if(sortie_component STREQUAL "library")
    include("${CMAKE_CURRENT_LIST_DIR}/LinkedLibraries.cmake")
    include("${CMAKE_CURRENT_LIST_DIR}/Library.cmake")
    set(sortie_library_FOUND TRUE)
  elseif(sortie_component STREQUAL "c")
    include("${CMAKE_CURRENT_LIST_DIR}/C.cmake")
    set(sortie_c_FOUND TRUE)
  elseif(sortie_FIND_REQUIRED_${sortie_component})
    set(sortie_FOUND FALSE)
    set(sortie_NOT_FOUND_MESSAGE "there is no component ${sortie_component}; they are c and library")
  endif()
endforeach()
