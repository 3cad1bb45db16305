#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/files/files.hpp"
#include "formats/source/node.hpp"
#include "load/level/level.hpp"

namespace sortie::level {

struct OpenOptions {
  std::string level;         ///< Which level of an LDtk project.
  bool every_level = false;  ///< With no `level`, take the layers of all, rather than refuse.
  bool invert = false;       ///< Swap what is solid and what is open in a PNG mask.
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

/// The outline of a level that is about to be written in another format.
struct LevelPlan {
  struct PlannedLayer {
    std::string name;
    const Cells* cells = nullptr;
    std::string tile_set;
    double offset = 0;  ///< In tiles, both ways.
  };
  struct Sheet {
    std::string image;  ///< From the new file's folder.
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
  /// Whether the content is of this format. Files that merely share an extension with it are not.
  bool (*recognises)(const Source&, const Node& root) = nullptr;
  std::unique_ptr<Level> (*open)(const LevelFile&) = nullptr;
  /// A file that has the plan's layers, still empty. Null if sortie starts no such files.
  std::string (*blank)(const LevelPlan&) = nullptr;
  bool needs_sheets = false;  ///< `blank` looks at the plan's sheets.
};

/// `Format::open`, for a subclass of `Level` that is constructed from the file.
template <class OwnLevel>
std::unique_ptr<Level> open_as(const LevelFile& file) {
  return std::make_unique<OwnLevel>(file);
}

std::span<const Format> formats();

/// The JSON level, which is the output for a level whose own format is only read.
const Format& default_format();

/// ".json, .tscn, ... or .png", for a message.
std::string extensions_read();
/// The same for the formats in which sortie can start a file.
std::string extensions_started();

/// The format that a path's extension stands for, or null.
const Format* format_named_by(std::string_view path);

/// Whether a file whose kind was not given holds a level.
bool recognises_level(const Source& source, const Node& root);

struct OpenLevel {
  const Format* format = nullptr;
  std::unique_ptr<Level> level;
};

/// The format is told by the extension or, for JSON and for standard input, by the content. Throws
/// `Error`, or `InvalidInput` after it has reported the mistakes in a JSON level.
OpenLevel open_level(LevelFile file);
OpenLevel open_level(Files& files, Diagnostics& diagnostics, const std::string& path,
                     const OpenOptions& options = {}, Span named_at = {});

}  // namespace sortie::level
