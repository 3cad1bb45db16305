find_package(Catch2 2.13 REQUIRED)
find_package(rapidcheck REQUIRED)
find_library(SORTIE_CATCH_MAIN Catch2WithMain REQUIRED)

add_library(sortie_test_support STATIC support/support.cpp)
sortie_configure(sortie_test_support)
target_include_directories(sortie_test_support PUBLIC .)
target_link_libraries(sortie_test_support PUBLIC sortie_formats fmt::fmt)

# One program for each layer that has a folder of tests. They run in the project's root.
foreach(layer runtime os formats trace project load analysis render commands api)
  sortie_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}/${layer}")
  if(sources)
    add_executable(${layer}_tests ${sources})
    sortie_configure(${layer}_tests)
    # Optimising Catch2's macros costs far more time than running them.
    target_compile_options(${layer}_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
    target_link_libraries(${layer}_tests PRIVATE sortie_${layer} hwy::hwy Catch2::Catch2
                                                 ${SORTIE_CATCH_MAIN} rapidcheck nlohmann_json::nlohmann_json)
    # The runtime's tests link nothing above it, which shows that it stands alone.
    if(NOT layer STREQUAL runtime)
      target_link_libraries(${layer}_tests PRIVATE sortie_test_support)
    endif()
    add_test(NAME ${layer} COMMAND ${layer}_tests WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties(${layer} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
  endif()
endforeach()

target_sources(load_tests PRIVATE support/allocations.cpp support/rooms.cpp)

# The rest drive the built program, as its users do. Debian's Python has Debian's pytest.
find_program(SORTIE_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.py)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "/test_(.*)\\.py" "/\\1" name "${script}")
  add_test(NAME ${name} COMMAND "${SORTIE_PYTHON}" -B -m pytest "${script}"
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "SORTIE_BUILD=${PROJECT_BINARY_DIR}")
endforeach()

# Other test programs and cases, each with its own rules.
file(GLOB extras CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(extra IN LISTS extras)
  cmake_path(GET extra PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
