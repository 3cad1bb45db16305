# The functions that find_package(sortie), add_subdirectory and FetchContent give. docs/installing.md
# describes them. A relative input is in the current source folder, and a relative output in the
# current build folder.
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

macro(_sortie_check_arguments function)
  if(DEFINED arg_UNPARSED_ARGUMENTS OR DEFINED arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "${function}: cannot use ${arg_UNPARSED_ARGUMENTS}${arg_KEYWORDS_MISSING_VALUES}")
  endif()
  foreach(keyword IN ITEMS ${ARGN})
    if(NOT DEFINED arg_${keyword})
      message(FATAL_ERROR "${function} needs ${keyword}")
    endif()
  endforeach()
endmacro()

# sortie_add_suite(<name> [SUITE <file>] [SHARDS <count>] [ARGS <flag>...])
function(sortie_add_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SUITE;SHARDS" "ARGS")
  _sortie_check_arguments(sortie_add_suite)
  if(NOT DEFINED arg_SUITE)
    set(arg_SUITE sortie.suite.json)
  endif()
  cmake_path(ABSOLUTE_PATH arg_SUITE NORMALIZE)

  if(NOT DEFINED arg_SHARDS)
    add_test(NAME ${name} COMMAND sortie::sortie test "${arg_SUITE}" ${arg_ARGS})
  elseif(arg_SHARDS MATCHES "^[1-9][0-9]*$")
    foreach(shard RANGE 1 ${arg_SHARDS})
      add_test(NAME ${name}.${shard}
               COMMAND sortie::sortie test "${arg_SUITE}" --shard ${shard}/${arg_SHARDS} ${arg_ARGS})
    endforeach()
  else()
    message(FATAL_ERROR "sortie_add_suite: SHARDS must be a count, not ${arg_SHARDS}")
  endif()
  add_custom_target(${name}_update COMMAND sortie::sortie test "${arg_SUITE}" --update VERBATIM)
endfunction()

# sortie_add_output(<target> RUN <command>... INPUT <file> OUTPUT <file> [ARGS <flag>...])
function(sortie_add_output target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "INPUT;OUTPUT" "RUN;ARGS")
  _sortie_check_arguments(sortie_add_output RUN INPUT OUTPUT)
  cmake_path(ABSOLUTE_PATH arg_INPUT NORMALIZE)
  cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/${target}.d")
  # It runs in the build folder, because that is where CMake looks for a depfile's relative paths.
  add_custom_command(
    OUTPUT "${arg_OUTPUT}"
    COMMAND sortie::sortie ${arg_RUN} "${arg_INPUT}" ${arg_ARGS} -o "${arg_OUTPUT}" --depfile "${depfile}"
    DEPENDS sortie::sortie "${arg_INPUT}"
    DEPFILE "${depfile}"
    VERBATIM)
  add_custom_target(${target} ALL DEPENDS "${arg_OUTPUT}")
endfunction()

# sortie_add_tiles(<target> INPUT <level> OUTPUT <level> [TILESET <file>] [ARGS <flag>...])
function(sortie_add_tiles target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "INPUT;OUTPUT;TILESET" "ARGS")
  _sortie_check_arguments(sortie_add_tiles INPUT OUTPUT)
  if(DEFINED arg_TILESET)
    cmake_path(ABSOLUTE_PATH arg_TILESET NORMALIZE)
    list(APPEND arg_ARGS --tileset "${arg_TILESET}")
  endif()
  sortie_add_output(${target} RUN tiles build ${arg_ARGS} INPUT "${arg_INPUT}" OUTPUT "${arg_OUTPUT}")
endfunction()

cmake_policy(POP)
