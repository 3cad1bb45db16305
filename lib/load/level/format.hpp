#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/files/files.hpp"
#include "formats/files/stream.hpp"
#include "formats/source/node.hpp"
#include "formats/source/source.hpp"
#include "load/level/level.hpp"

namespace sortie::level {

struct OpenOptions {
  std::string level;                  ///< Which level of an LDtk project.
  bool every_level = false;           ///< Read all of a project's levels if `level` is empty.
  bool invert = false;                ///< Swap what is solid and what is open in a PNG mask.
  std::optional<std::int64_t> empty;  ///< The number of a CSV grid's open cells: 0, or Tiled's -1.
};

/// A level file, and what reading it needs.
struct LevelFile {
  Files& files;
  Diagnostics& diagnostics;
  const Source& source;
  Node root;  ///< Missing unless the file is JSON.
  OpenOptions options;
};

/// Replaces one span of a source. Files are changed only this way, so every other byte stays.
struct Splice {
  Span replaced;
  std::string text;
};

struct LayerChange {
  std::optional<std::size_t> layer;  ///< Nothing adds a layer, which only a JSON level can do.
  const Cells* cells = nullptr;
  std::string new_name;  ///< The name of a layer that is added.
};

struct Format;

/// What a format's reader gives: the level, and the writer that changes its file.
struct OpenLevel {
  Level level;
  /// The splices that make the file's layers hold these cells. Unset if the file is only read.
  std::function<std::vector<Splice>(std::span<const LayerChange>)> write;
  const Format* format = nullptr;
};

/// The outline of a level that is about to be written in another format.
struct LevelPlan {
  struct PlannedLayer {
    std::string name;
    const Cells* cells = nullptr;
    std::string tile_set;
    double offset = 0;  ///< The layer's shift along each axis, in tiles.
  };
  struct Sheet {
    std::string image;  ///< The picture's path from the new file's folder.
    Point size;         ///< Columns and rows.
  };
  std::vector<PlannedLayer> layers;  ///< The physical one first.
  std::vector<Sheet> sheets;         ///< One for each source.
  int tile_size = 16;
};

/// When a file that has a format's extension is taken for a level.
enum class Claim {
  by_extension,
  by_content,  ///< Traces and tables have the extension too.
  when_asked,  ///< Any such file could be a level, so only a command that wants one takes it.
};

/// A row of the table in `format.cpp`, defined beside its reader.
struct Format {
  std::vector<std::string_view> extensions;
  Claim claim = Claim::by_extension;
  bool json = false;
  /// Whether a file's content is of this format, whatever its extension.
  bool (*recognises)(const Source&, const Node& root) = nullptr;
  OpenLevel (*read)(const LevelFile&) = nullptr;
  /// A file that has the plan's layers, still empty. Null if sortie starts no such files.
  std::string (*blank)(const LevelPlan&) = nullptr;
  bool needs_sheets = false;  ///< `blank` looks at the plan's sheets.
};

std::span<const Format> formats();

/// The JSON level, which is the output for a level whose own format is only read.
const Format& default_format();

/// ".json, .tscn, ... or .png", for a message.
std::string extensions_read();
/// The extensions of the formats in which sortie can start a file, for a message.
std::string extensions_started();

/// The format that a path's extension stands for, or null.
const Format* format_named_by(std::string_view path);

/// Whether a file whose kind was not given holds a level.
bool recognises_level(const Source& source, const Node& root);

/// The format is told by the extension or, for JSON and for standard input, by the content. Throws
/// `Error`, or `InvalidInput` after it has reported the mistakes in a JSON level.
OpenLevel open_level(LevelFile file);
OpenLevel open_level(Files& files, Diagnostics& diagnostics, const std::string& path,
                     const OpenOptions& options = {}, Span named_at = {});

/// Writes `source` with the splices made, which must not overlap. Splices at one place keep
/// their order. Throws, before any byte is written, if sortie could not read the result back.
void write_spliced(const Source& source, std::vector<Splice> splices, Writer& out);

/// Throws if a level of this many bytes would be past the file limit.
void require_readable_size(const Source& source, std::size_t bytes);

/// "\r\n" or "\n", as the line at `offset` ends, or the last line before it that has an end.
std::string_view line_end_at(const Source& source, std::size_t offset);

/// The spaces and tabs that start the line at `offset`.
std::string_view indent_at(const Source& source, std::size_t offset);

/// Throws "layer NAME `predicate`", for damaged data at `where`.
[[noreturn]] void fail_data(const Layer& layer, Span where, const std::string& predicate);
/// Throws because the format of `file` cannot store the cell.
[[noreturn]] void fail_to_hold(const Source& file, const Layer& layer, const Cell& cell,
                               std::string why);
/// Throws if a layer of this many cells is past the limit.
void require_within_limit(const Source& file, const Layer& layer, std::int64_t cells,
                          Span where = {});
/// Sorts the cells, and throws if two share a place.
void sort_cells(const Layer& layer, Cells& cells, Span where);

/// `Level::tile_numbered`, for a grid whose cells hold plain numbers.
inline std::optional<TilePattern> tile_of_value(std::int32_t value) {
  return TilePattern{0, Point{value, 0}};
}

}  // namespace sortie::level
