#pragma once

#include <map>
#include <set>
#include <string>

#include "load/stage/id_index.hpp"
#include "load/stage/tables/tables.hpp"

namespace sortie::stage {

/// Turns a file's numbers into the model's, which count time in ticks.
struct Units {
  double pixel = 1;  ///< One pixel in the field's units, for defaults.
  double ticks = 1;  ///< In the file's unit of time.

  [[nodiscard]] double length(const Node& value, double pixels) const {
    return value.number(pixels * pixel);
  }
  [[nodiscard]] double rate(const Node& value, double otherwise = 0) const {
    return value.is_number() ? value.number() / ticks : otherwise;
  }
  [[nodiscard]] double speed(const Node& value, double pixels) const {
    return rate(value, pixels * pixel);
  }
  [[nodiscard]] double acceleration(const Node& value) const { return rate(value) / ticks; }
};

/// What the parts of the meaning pass share.
struct Loading {
  explicit Loading(const Origin& from);

  const Origin& origin;
  Diagnostics& diagnostics;
  Model model;
  Units units;
  IdIndex bullets, guns, enemies, components;
  /// False for tables on their own, whose ids may lead to files that are not at hand.
  bool is_stage = false;
  /// A key of the root is wrong, so a setting may not be what its author meant.
  bool settings_in_doubt = false;
  std::map<std::pair<const Source*, double>, std::shared_ptr<const bulletml::Program>> patterns;
  std::set<std::pair<std::string_view, std::int64_t>> unnamed_types;

  /// Reports a type that is still a number, once for each. `list` is where `enums` would name it.
  void report_unnamed(const Node& type, std::string_view list);

  [[nodiscard]] bool is_wrong(const Node& node) const {
    return diagnostics.has_errors() && diagnostics.has_error_in(node.span());
  }
};

/// Leaves `bullet` for the caller to set.
Gun read_gun(const Node& row, Loading& loading);

/// Fills the model's bullets, guns and enemies.
void read_rows(Tables& tables, Loading& loading);

/// Fills its entries, mounts, events and verses, the player's included.
void read_queue(const Table& queue, Loading& loading);

}  // namespace sortie::stage
