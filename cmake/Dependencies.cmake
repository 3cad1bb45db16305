# scripts/packages/build.txt names the Debian package of each.
if(SORTIE_SOURCES)
  include("${CMAKE_CURRENT_LIST_DIR}/BuiltLibraries.cmake")
else()
  find_package(CLI11 2.1 REQUIRED)
  find_package(nlohmann_json 3.11 REQUIRED)
  find_path(SORTIE_STB_FOLDER stb/stb_truetype.h REQUIRED)
  include("${CMAKE_CURRENT_LIST_DIR}/LinkedLibraries.cmake")
endif()
# Compiled in. Other versions of these fonts may draw other pixels, which the tests would show.
find_file(SORTIE_ALPHABET_FONT DejaVuSans.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH
          PATHS /usr/share/fonts/truetype/dejavu)
find_file(SORTIE_CJK_FONT DroidSansFallback.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH
          PATHS /usr/share/fonts-droid-fallback/truetype)
