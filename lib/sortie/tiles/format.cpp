#include "sortie/tiles/format.hpp"

#include <algorithm>

#include "sortie/core/paths.hpp"
#include "sortie/core/text.hpp"
#include "sortie/document/json.hpp"
#include "sortie/tiles/rules.hpp"

namespace sortie::tiles {

Format json_format();
Format godot_format();
Format tmx_format();
Format tmj_format();
Format ldtk_format();
Format csv_format();
Format text_format();
Format png_format();

std::span<const Format> formats() {
  static const std::vector<Format> table{json_format(), godot_format(), tmx_format(),
                                         tmj_format(),  ldtk_format(),  csv_format(),
                                         text_format(), png_format()};
  return table;
}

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

[[noreturn]] void fail_unknown_format(const Source& source) {
  std::string known;
  for (const Format& format : formats()) {
    for (const std::string_view extension : format.extensions) (known += ' ') += extension;
  }
  fail_file(rule::kUnsupportedMap, source.name(), "this is not a level in a format sortie reads",
            "it reads" + known);
}

}  // namespace

bool recognises_level(const Source& source, const Node& root) {
  if (root) return format_by_content(source, root) != nullptr;
  const Format* format = format_named_by(source.name());
  // Any picture could be a mask, so none is taken for one unasked.
  if (format == nullptr || extension_of(source.name()) == ".png") return false;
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
  if (format == nullptr) format = named != nullptr ? named : json ? &formats().front() : nullptr;
  if (format == nullptr) fail_unknown_format(source);
  return {format, format->open(file)};
}

OpenLevel open_level(Files& files, Diagnostics& diagnostics, const std::string& path,
                     const OpenOptions& options, Span named_at) {
  return open_level({files, diagnostics, files.read_bytes(path, named_at), {}, options});
}

}  // namespace sortie::tiles
