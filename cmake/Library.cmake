# sortie::library: scenes with behaviours of one's own. lib/include is its whole interface.
add_library(sortie_library INTERFACE)
add_library(sortie::library ALIAS sortie_library)
set_target_properties(sortie_library PROPERTIES EXPORT_NAME library)
target_link_libraries(sortie_library INTERFACE sortie_analysis)
# A behaviour gives the same bits everywhere only if it is compiled as sortie is.
target_compile_options(
  sortie_library INTERFACE "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off;-fno-tree-vectorize>")
