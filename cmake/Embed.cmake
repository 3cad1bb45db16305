# Run as a script: writes OUTPUT, a C++ file that holds each of FILES (relative to ROOT).
set(arrays "")
set(rows "")
set(index 0)
foreach(path IN LISTS FILES)
  file(READ "${ROOT}/${path}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND arrays "constexpr char kFile${index}[] = \"${escaped}\";\n")
  string(APPEND rows "    {\"${path}\", {kFile${index}, sizeof kFile${index} - 1}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${OUTPUT}" "#include \"sortie/document/embedded.hpp\"
namespace {
${arrays}constexpr sortie::EmbeddedFile kFiles[] = {
${rows}};
}
std::span<const sortie::EmbeddedFile> sortie::embedded_files() { return kFiles; }
")
