cmake_minimum_required(VERSION 3.25)
project(
  sortie
  VERSION 0.3.0
  DESCRIPTION "Check a 2D game in its build: its project, data, movement, bullets and levels"
  LANGUAGES CXX)

option(SORTIE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SORTIE_INSTALL "Have install rules" ${PROJECT_IS_TOP_LEVEL})
option(SORTIE_PEERS "Offer the programs in scripts/peers even without the tests" OFF)
option(SORTIE_WERROR "Treat warnings as errors" OFF)
option(SORTIE_UNITY "Compile many sources as one file: a faster clean build" ON)

set(SORTIE_GODOT_HEADER "" CACHE FILEPATH
    "The gdextension_interface.h that `godot --dump-gdextension-interface` writes, for the add-on")
set(SORTIE_SOURCES "" CACHE PATH
    "The folder that scripts/fetch-sources prints, to build the libraries in and link statically")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
add_subdirectory(lib)
add_subdirectory(cli)
include(cmake/Library.cmake)
if(SORTIE_GODOT_HEADER)
  add_subdirectory(engines/godot)
endif()
include(cmake/SortieFunctions.cmake)
if(SORTIE_INSTALL)
  include(cmake/Install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Packages.cmake)
  endif()
endif()

if(SORTIE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(WIN32 AND PROJECT_IS_TOP_LEVEL)
  add_executable(windows_helper EXCLUDE_FROM_ALL tests/ports/helper_windows.cpp)
  sortie_configure(windows_helper)
endif()
if(SORTIE_TESTS OR SORTIE_PEERS)
  add_subdirectory(scripts/peers)
endif()
