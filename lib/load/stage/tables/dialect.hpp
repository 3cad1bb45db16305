#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/csv/csv.hpp"
#include "load/stage/tables/tables.hpp"

namespace sortie::stage {

/// A studio's own way of writing a table: its column names, and its numbers for types.
class Dialect {
 public:
  /// `reference` is a table's `{file, rename, ignore, enums}`, and may be missing. `enums` is the
  /// stage's, which counts where the reference has none.
  Dialect(const Node& reference, const Node& enums, Files& files, Diagnostics& diagnostics);

  /// Reports each name that `rename` leads to and a row cannot have. False if there is one.
  [[nodiscard]] bool check_renames(const TableKind& kind) const;

  /// Nothing for a column that is ignored. CSV headers match in any case.
  [[nodiscard]] std::optional<std::string_view> name_of(std::string_view column,
                                                        bool any_case) const;

  /// The names by which the header of a table of this kind is found: sortie's, or the studio's.
  [[nodiscard]] std::vector<std::string_view> header_marks(const TableKind& kind) const;

  /// What to do about a column of `csv` that is no field.
  [[nodiscard]] std::string unknown_column_hint(const CsvTable& csv) const;

  /// A list of JSON rows, with sortie's keys.
  [[nodiscard]] Node with_our_keys(const Node& rows) const;

  /// A list of events, with names for their types and their motions' where those are numbers.
  [[nodiscard]] Node with_named_types(const Node& events) const;

  /// The name of an event's type, however it is written; empty if it has none.
  [[nodiscard]] std::string_view type_of(const Node& event) const;

 private:
  /// A value on its way to the dotted path that `rename` gives it.
  struct Moved {
    std::string path;
    Node value;
  };

  /// `node`, which the file has at `path`, less what is ignored or goes into `moved`.
  [[nodiscard]] Node without_foreign(const Node& node, const std::string& path,
                                     std::vector<Moved>& moved) const;
  [[nodiscard]] Node with_placed(const Node& node, std::string_view path, const Moved& moved) const;

  const Node& rename_;
  const Node& ignore_;
  const Node& enums_;
  Files& files_;
  Diagnostics& diagnostics_;
};

}  // namespace sortie::stage
