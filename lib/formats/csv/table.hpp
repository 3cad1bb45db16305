#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "formats/csv/csv.hpp"
#include "formats/schema/fields.hpp"
#include "formats/source/diagnostics.hpp"

namespace sortie {

/// How the columns of a CSV file become fields.
struct CsvReading {
  /// The dotted path that a header stands for, or nothing to pass its column over. The path lives
  /// as long as the `Files`. Without this, each header is its own path.
  std::function<std::optional<std::string_view>(std::string_view header)> path_of;

  /// Whether a row may fill columns that the schema does not know. Without this, none may.
  std::function<bool(const Node& row)> is_open;

  /// What to do about an unknown column that is near no field's name.
  std::string unknown_hint = "start a column of your own with x-";
};

/// The rows of `table` as a list of objects, each value typed as the schema of a row wants it and
/// placed at its own cell. A header is a dotted path, in any case; `1|2` is a list; a blank cell is
/// left out. The caller checks each row against the schema, unless it has an error already.
///
/// Under a studio's schema, a cell may also hold JSON where a list or an object is wanted, and a
/// blank cell of a required column is null, or an empty list, if that is allowed.
///
/// A mistake in the header is reported once, there. If a required column is missing, the result is
/// a missing node.
Node csv_rows(Files& files, const CsvTable& table, const SchemaFields& row,
              const CsvReading& reading, Diagnostics& diagnostics);

}  // namespace sortie
