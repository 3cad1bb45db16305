# scripts/packages/build.txt names the Debian package of each.
find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
include("${CMAKE_CURRENT_LIST_DIR}/LinkedLibraries.cmake")
