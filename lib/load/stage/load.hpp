#pragma once

#include <optional>

#include "formats/files/files.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/node.hpp"
#include "runtime/stage/model.hpp"

// Each loader makes the schema and meaning passes. Its model can be played if it found no error.

namespace sortie::stage {

/// What a run asks for in place of the file's own values.
struct Overrides {
  std::optional<std::int64_t> ticks;
  std::optional<std::uint64_t> seed;
  std::optional<double> rank;
  std::string difficulty;  ///< Empty: the first.
  /// Takes the warnings about what this difficulty leaves unused, which another may use. Without
  /// it, a file of several difficulties gives none of those.
  Diagnostics* disuse = nullptr;
};

/// A file being loaded, and where to report on it.
struct Origin {
  const Source& source;
  Node root;  ///< Missing unless the file is JSON.
  Files& files;
  Diagnostics& diagnostics;
  Overrides overrides;
  std::span<const std::string> row_sets;  ///< The `--set`s that `sets_a_gathered_row`.
};

/// Whether a `--set` names a row that may lie outside `root`'s own lists, such as in a spreadsheet.
/// It is applied once the tables have been gathered.
bool sets_a_gathered_row(const Node& root, std::string_view assignment);

Model load_stage(const Origin& origin);

/// Tables with no stage: ids that lead out of the file are not checked, and nothing is spawned.
Model load_tables(const Origin& origin);

/// A gun file or a BulletML file, as a model whose table has that one gun.
Model load_gun(const Origin& origin);
Model load_pattern(const Origin& origin);

bool has_gun_field(const Node& root);

/// Whether a JSON value, or the header of a CSV file, shows rows that a stage could include.
bool holds_tables(const Node& root);
bool csv_holds_table(const Source& source);

/// One gun of `tables` on a gunner of its own, in pixels and with y down whatever they used.
Model gun_alone(const Model& tables, std::uint32_t gun, const Overrides& overrides);

/// Throws `Error` if the guns are certain to pass the limit on live bullets, without making them.
void refuse_overfull(const std::shared_ptr<const Model>& model, const Files& files);

}  // namespace sortie::stage
