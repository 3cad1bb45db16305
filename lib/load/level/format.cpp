#include "load/level/format.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/files/paths.hpp"
#include "formats/json/json.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "runtime/support/limits.hpp"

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
  OpenLevel opened = format->read(file);
  opened.format = format;
  opened.level.source = &source;
  return opened;
}

OpenLevel open_level(Files& files, Diagnostics& diagnostics, const std::string& path,
                     const OpenOptions& options, Span named_at) {
  return open_level({files, diagnostics, files.read_bytes(path, named_at), {}, options});
}

void require_readable_size(const Source& source, std::size_t bytes) {
  if (bytes <= limits::kFileBytes) return;
  fail_file(code::kLimit, source.name(),
            fmt::format("the result would be past the limit of {} MiB for a file",
                        limits::kFileBytes >> 20),
            "a Tiled map with compressed layers is the smallest format");
}

void write_spliced(const Source& source, std::vector<Splice> splices, Writer& out) {
  std::stable_sort(splices.begin(), splices.end(), [](const Splice& a, const Splice& b) {
    return a.replaced.begin < b.replaced.begin;
  });
  std::size_t size = source.bytes().size();
  for (const Splice& splice : splices) size += splice.text.size() - splice.replaced.text().size();
  require_readable_size(source, size);

  std::size_t done = 0;
  for (const Splice& splice : splices) {
    out.write(source.bytes().substr(done, splice.replaced.begin - done));
    out.write(splice.text);
    done = splice.replaced.end;
  }
  out.write(source.bytes().substr(done));
}

std::string_view line_end_at(const Source& source, std::size_t offset) {
  const std::string_view bytes = source.bytes();
  std::size_t end = bytes.find('\n', offset);
  if (end == std::string_view::npos) end = bytes.rfind('\n');
  return end != std::string_view::npos && end > 0 && bytes[end - 1] == '\r' ? "\r\n" : "\n";
}

std::string_view indent_at(const Source& source, std::size_t offset) {
  const std::string_view line = source.bytes().substr(source.bytes().rfind('\n', offset) + 1);
  return line.substr(0, line.find_first_not_of(" \t"));
}

void fail_data(const Layer& layer, Span where, const std::string& predicate) {
  fail(code::kLayerData, where, fmt::format("layer {} {}", in_quotes(layer.path), predicate));
}

void fail_to_hold(const Source& file, const Layer& layer, const Cell& cell, std::string why) {
  fail_file(code::kCellRange, file.name(),
            fmt::format("layer {} cannot hold {} at {}", in_quotes(layer.path), to_text(cell.tile),
                        to_text(cell.at)),
            std::move(why));
}

void require_within_limit(const Source& file, const Layer& layer, std::int64_t cells, Span where) {
  if (cells <= limits::kLayerCells) return;
  const std::string message = fmt::format("layer {} is past the limit of {} cells",
                                          in_quotes(layer.path), with_commas(limits::kLayerCells));
  if (where.source == nullptr) fail_file(code::kLimit, file.name(), message);
  fail(code::kLimit, where, message);
}

void sort_cells(const Layer& layer, Cells& cells, Span where) {
  const std::optional<Point> twice = cells.sort();
  if (!twice) return;
  fail(code::kDuplicateCell, where,
       fmt::format("layer {} has two cells at {}", in_quotes(layer.path), to_text(*twice)));
}

}  // namespace sortie::level
