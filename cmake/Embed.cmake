# Run as a script: writes OUTPUT, a C++ file whose FUNCTION gives each of FILES, by its path from ROOT.
set(arrays "")
set(rows "")
set(index 0)
foreach(file IN LISTS FILES)
  cmake_path(IS_PREFIX ROOT "${file}" is_ours)
  if(is_ours)
    file(RELATIVE_PATH path "${ROOT}" "${file}")
  else()
    cmake_path(GET file FILENAME path)
  endif()
  file(READ "${file}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND arrays "constexpr char kFile${index}[] = \"${escaped}\";\n")
  string(APPEND rows "    {\"${path}\", {kFile${index}, sizeof kFile${index} - 1}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${OUTPUT}" "#include \"formats/source/embedded.hpp\"
namespace {
${arrays}constexpr sortie::EmbeddedFile kFiles[] = {
${rows}};
}
std::span<const sortie::EmbeddedFile> sortie::${FUNCTION}() { return kFiles; }
")
