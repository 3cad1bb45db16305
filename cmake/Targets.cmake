# The settings that every C++ target of the project shares.
function(sortie_configure target)
  set_target_properties(
    ${target} PROPERTIES CXX_EXTENSIONS OFF UNITY_BUILD ${SORTIE_UNITY} UNITY_BUILD_MODE GROUP)
  # The same objects go into the program and into the shared libraries. Hidden symbols keep calls
  # between them direct.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
                                             CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 /fp:strict)
    return()
  endif()
  # The same bits everywhere: no fused multiply-add. g++ 12 fuses when it vectorises, even with
  # contraction off. Without errno a square root is one instruction, and no less exact.
  target_compile_options(
    ${target} PRIVATE -ffp-contract=off -fno-tree-vectorize -fno-math-errno
                      -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                      $<$<BOOL:${SORTIE_WERROR}>:-Werror>)
  # g++ 12 reports overlaps that cannot happen in std::string's operator+ (its bug 105329).
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
  # So that a shared library can leave out what only the commands use.
  target_compile_options(${target} PRIVATE -ffunction-sections)
  # g++ cannot align the stack for AVX on Windows (its bug 54412).
  target_compile_options(${target} PRIVATE $<$<BOOL:${MINGW}>:-Wa,-muse-unaligned-vector-move,-mbig-obj>)
  # -O3 only compiles more slowly, and a parent project with no build type still wants a fast tool.
  target_compile_options(${target} PRIVATE $<$<CONFIG:,Release>:-O2>)
endfunction()

# Every .cpp file below a folder. In a unity build, the files of each folder are compiled as one.
# Highway includes a *_simd.cpp file into itself once for each instruction set, so it stays alone.
# So does a *_windows.cpp file, for the macros of windows.h; it stands in for a *_posix.cpp one.
function(sortie_sources out folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_posix\\.cpp$")
  else()
    list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
  endif()
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH parent)
    cmake_path(RELATIVE_PATH parent BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
    string(MAKE_C_IDENTIFIER "${parent}" group)
    if(NOT source MATCHES "_(simd|windows)\\.cpp$")
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
  set(${out} ${sources} PARENT_SCOPE)
endfunction()
