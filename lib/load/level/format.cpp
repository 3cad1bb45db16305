#include "load/level/format.hpp"

#include <algorithm>

#include "formats/files/paths.hpp"
#include "formats/json/json.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"

namespace sortie::level {

// One line for each format: the function that gives its row. A file with no known
// extension is of the first that recognises it.
#define SORTIE_LEVEL_FORMATS(ROW) \
  ROW(json_format)                \
  ROW(godot_format)               \
  ROW(tmx_format)                 \
  ROW(tmj_format)                 \
  ROW(ldtk_format)                \
  ROW(csv_format)                 \
  ROW(text_format)                \
  ROW(png_format)

#define SORTIE_DECLARE(row) Format row();
#define SORTIE_CALL(row) row(),

SORTIE_LEVEL_FORMATS(SORTIE_DECLARE)

std::span<const Format> formats() {
  static const std::vector<Format> table{SORTIE_LEVEL_FORMATS(SORTIE_CALL)};
  return table;
}

#undef SORTIE_CALL
#undef SORTIE_DECLARE
#undef SORTIE_LEVEL_FORMATS

const Format& default_format() { return formats().front(); }

const Format* format_named_by(std::string_view path) {
  const std::string extension = extension_of(path);
  for (const Format& format : formats()) {
    const auto& own = format.extensions;
    if (std::find(own.begin(), own.end(), extension) != own.end()) return &format;
  }
  return nullptr;
}

namespace {

const Format* format_by_content(const Source& source, const Node& root) {
  for (const Format& format : formats()) {
    if (format.json == static_cast<bool>(root) && format.recognises(source, root)) return &format;
  }
  return nullptr;
}

std::string listed_extensions(bool only_started) {
  std::vector<std::string> extensions;
  for (const Format& format : formats()) {
    if (only_started && format.blank == nullptr) continue;
    extensions.insert(extensions.end(), format.extensions.begin(), format.extensions.end());
  }
  return listed(extensions, "or");
}

}  // namespace

std::string extensions_read() { return listed_extensions(false); }
std::string extensions_started() { return listed_extensions(true); }

bool recognises_level(const Source& source, const Node& root) {
  if (root) return format_by_content(source, root) != nullptr;
  const Format* format = format_named_by(source.name());
  if (format == nullptr || format->claim == Claim::when_asked) return false;
  return format->json || format->recognises(source, root);
}

OpenLevel open_level(LevelFile file) {
  const Source& source = file.source;
  const Format* named = format_named_by(source.name());
  const bool json = named != nullptr
                        ? named->json
                        : trimmed(source.bytes().substr(source.text_begin())).starts_with('{');
  if (json && !file.root) {
    require_utf8(source);
    file.root = parse_json(file.files, source);
  }
  const Format* format = named != nullptr && !json ? named : format_by_content(source, file.root);
  if (format == nullptr) format = named != nullptr ? named : json ? &default_format() : nullptr;
  if (format == nullptr) {
    fail_file(code::kUnsupportedMap, source.name(), "this is not a level in a format sortie reads",
              "a level is " + extensions_read());
  }
  return {format, format->open(file)};
}

OpenLevel open_level(Files& files, Diagnostics& diagnostics, const std::string& path,
                     const OpenOptions& options, Span named_at) {
  return open_level({files, diagnostics, files.read_bytes(path, named_at), {}, options});
}

}  // namespace sortie::level
