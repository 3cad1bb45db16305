#include "commands/record/copy/import_facts.hpp"

#include <algorithm>

#include "commands/record/copy/cache_files.hpp"
#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "project/script_tokens.hpp"

namespace sortie::record {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

/// The class cache holds a global class's name, its base, and whether it is abstract or a tool.
ImportFacts facts_of_script(std::string_view text) {
  ImportFacts facts{.holds_script = 1};
  std::uint64_t header = 0;
  bool is_global = false;
  bool in_header = false;
  bool starts_line = true;
  for (const ScriptToken& token : script_tokens(text)) {
    if (token.kind == ScriptToken::Kind::comment) continue;
    if (is_among(token.text, {"DirAccess", "exists", "file_exists", "list_directory"}))
      facts.looks_for_files = 1;
    if (starts_line) {
      in_header = token.indent == 0 &&
                  is_among(token.text, {"class_name", "extends", "@abstract", "@tool", "@icon"});
    }
    starts_line = token.kind == ScriptToken::Kind::newline;
    is_global |= token.is("class_name");
    if ((in_header && !starts_line) || token.is("class_name")) {
      header = digest_after(header, token.text);
      in_header = true;
    }
  }
  if (is_global) facts.digest = header;
  return facts;
}

std::uint64_t digest_of_first_uid(std::string_view text) {
  const std::size_t start = text.find("uid://");
  if (start == text.npos) return 0;
  return digest_after(0, text.substr(start, text.find_first_of("\" \r\n", start) - start));
}

/// Settings that an import obeys, and the plugins that take part in it.
std::uint64_t digest_of_import_settings(std::string_view text) {
  std::uint64_t digest = 0;
  bool counts = false;
  for (const std::string_view written : split(text, '\n')) {
    const std::string_view line = trimmed(written);
    if (line.starts_with('[') && line.ends_with(']'))
      counts = is_among(line, {"[importer_defaults]", "[editor_plugins]", "[filesystem]"});
    if ((counts && !line.empty()) || line.starts_with("config/use_hidden_project_data_directory"))
      digest = digest_after(digest, line);
  }
  return digest;
}

}  // namespace

ImportFacts read_import_facts(const std::string& path) {
  const std::string extension = extension_of(path);
  if (extension == ".gd") return facts_of_script(read_start(path));
  if (extension == ".tscn" || extension == ".tres") {
    const std::string text = read_start(path);
    const std::string_view heading = std::string_view(text).substr(0, text.find(']'));
    const bool holds_script = text.find("script/source") != text.npos;
    return {digest_of_first_uid(heading), holds_script ? 1U : 0U};
  }
  if (extension == ".uid" || extension == ".import") return {digest_of_first_uid(read_start(path))};
  if (extension == ".godot") return {digest_of_import_settings(read_start(path))};
  if (extension == ".gdextension") return {digest_after(0, read_start(path))};
  // A binary resource has its uid near its start, unless it is compressed.
  constexpr std::size_t kBinaryHead = 128;
  if (extension == ".scn" || extension == ".res")
    return {digest_after(0, read_start(path, kBinaryHead))};
  if (extension == ".cs" && read_start(path).find("GlobalClass") != std::string::npos) return {1};
  return {};
}

bool needs_no_importer(std::string_view path) {
  return is_among(extension_of(path), {".gd", ".tscn", ".tres", ".scn", ".res", ".godot", ".uid",
                                       ".gdshader", ".cs", ".cfg", ".md", ""});
}

bool is_media(std::string_view path) {
  return is_among(extension_of(path),
                  {".png", ".jpg", ".jpeg", ".webp", ".svg", ".bmp", ".tga", ".exr", ".hdr", ".wav",
                   ".ogg", ".mp3", ".ttf", ".otf", ".woff", ".woff2"});
}

}  // namespace sortie::record
