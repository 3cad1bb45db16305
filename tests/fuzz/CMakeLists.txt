# scripts/fuzz turns this on. Otherwise the target is only compiled, so that it cannot rot.
if(SORTIE_FUZZ)
  add_executable(sortie_fuzz fuzz_target.cpp)
  target_link_options(sortie_fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_library(sortie_fuzz OBJECT fuzz_target.cpp)
endif()
sortie_configure(sortie_fuzz)
target_link_libraries(sortie_fuzz PRIVATE sortie_cli)
