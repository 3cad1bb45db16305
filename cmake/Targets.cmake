# The settings that every C++ target of the project shares.
function(sortie_configure target)
  # Most of a compiler's time goes on the standard headers and their templates, once for each batch.
  set_target_properties(
    ${target} PROPERTIES CXX_EXTENSIONS OFF UNITY_BUILD ${SORTIE_UNITY} UNITY_BUILD_BATCH_SIZE 28)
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
  # g++ spends much of a large batch's time collecting its own garbage. The code is the same.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=786432>)
  # So that a shared library can leave out what only the commands use. In one section, a batch's
  # tables of virtual functions would keep every command, and with them the painters and the fonts.
  target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections)
  # g++ cannot align the stack for AVX on Windows (its bug 54412).
  target_compile_options(${target} PRIVATE $<$<BOOL:${MINGW}>:-Wa,-muse-unaligned-vector-move,-mbig-obj>)
  # -O3 only compiles more slowly, and a parent project with no build type still wants a fast tool.
  target_compile_options(${target} PRIVATE $<$<CONFIG:,Release>:-O2>)
endfunction()

# Every .cpp file below a folder. Highway includes a *_simd.cpp file into itself once for each
# instruction set, so it stays out of the unity batches. So does a *_windows.cpp file, for the macros
# of windows.h; it stands in for a *_posix.cpp one.
function(sortie_sources out folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_posix\\.cpp$")
  else()
    list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
  endif()
  set(alone ${sources})
  list(FILTER alone INCLUDE REGEX "_(simd|windows)\\.cpp$")
  set_source_files_properties(${alone} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set(${out} ${sources} PARENT_SCOPE)
endfunction()
