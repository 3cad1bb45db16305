#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>

#include "formats/schema/object_fields.hpp"
#include "load/stage/id_index.hpp"
#include "load/stage/tables/tables.hpp"

namespace sortie::stage {

/// An object of a stage, with the defaults of one of the definitions in the stage's schema.
ObjectFields stage_fields(const Node& object, std::string_view definition);

const Node& gun_schema();

/// What a number measures, from its schema's `x-unit`.
struct Dimension {
  explicit Dimension(const Node& schema);

  bool is_length = false;
  int per_tick = 0;  ///< 1 for a speed, 2 for an acceleration.
};

/// Turns a file's numbers into the model's, which count time in ticks.
struct Units {
  double pixel = 1;  ///< One pixel in the field's units, for defaults.
  double ticks = 1;  ///< In the file's unit of time.

  /// `value`, or else `usual`, which is in pixels and ticks.
  [[nodiscard]] double convert(const Node& value, double usual, Dimension dimension) const {
    if (!value.is_number()) return dimension.is_length ? usual * pixel : usual;
    double number = value.number();
    for (int i = 0; i < dimension.per_tick; ++i) number /= ticks;
    return number;
  }
  [[nodiscard]] double read(const ObjectFields& fields, std::string_view name) const {
    const Node& schema = fields.schema_of(name);
    return convert(fields.given(name), schema["default"].number(), Dimension(schema));
  }
  [[nodiscard]] double rate(const Node& value, double otherwise = 0) const {
    return value.is_number() ? value.number() / ticks : otherwise;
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
  bool has_bad_settings = false;
  std::vector<const Node*> gun_rows;  ///< For each of the model's guns.
  Diagnostics dropped;                ///< See `disuse`.
  std::set<const Source*> patterns_reported;
  std::set<std::pair<std::string_view, std::int64_t>> unnamed_types;
  /// The formulas of each event's cell that must wait, by where the cell's text lies in memory.
  std::map<const char*, Assignments> waiting_cells;
  std::vector<Span> variable_places;  ///< Where each of the model's is first set.
  VariableSet variables_read = 0;
  bool knows_variables = true;  ///< False if a mistake may have hidden where one is set.

  /// The run of `Model::event_formulas` that an event's cell became, if any.
  [[nodiscard]] Assignments formulas_of(const Node& cell) const {
    const auto found = waiting_cells.find(cell.is_string() ? cell.text().data() : nullptr);
    return found == waiting_cells.end() ? Assignments() : found->second;
  }
  /// The same for a cell that holds one number; `kNone` if that is known at load.
  [[nodiscard]] std::uint32_t formula_of(const Node& cell) const {
    const Assignments run = formulas_of(cell);
    return run.count == 0 ? kNone : run.first;
  }

  /// Where to warn that a row or a field is unused. A field with `@` in its key has one difficulty,
  /// so no other can use it.
  Diagnostics& disuse(const Node& field = {});
  /// Warns of each field that the others leave with nothing to do.
  void warn_of_idle_fields(const Node& row, const ObjectFields& fields);

  /// Reports a type that is still a number, once for each. `list` is where `enums` would name it.
  void report_unnamed(const Node& type, std::string_view list);

  [[nodiscard]] bool is_wrong(const Node& node) const {
    return diagnostics.has_errors() && diagnostics.has_error_in(node.span());
  }
};

/// A stage of which the file says nothing: the field, the player and the length of a run.
const Model& default_stage();
BulletType read_bullet(const Node& row, const Units& units);
EnemyType read_enemy(const Node& row, const Units& units);
/// A gun that plays a BulletML file. `row` has its `rank` and `damage`, if any.
Gun pattern_gun(const Source& source, const Node& row, Loading& loading);
/// The gun that draws the same picture on a field in pixels with y down.
Gun in_screen_space(Gun gun, const Field& field);

/// The index of the bullet that a gun's row names, or of bullet 0 if it names none.
std::uint32_t bullet_of_gun(const Node& row, Loading& loading);

/// Each ease has a long name, a short one and a number. The last is also called smoothstep.
Ease ease_of(std::size_t choice);

/// One axis of a point that is a list or an object.
inline const Node& coordinate_of(const Node& point, std::size_t axis) {
  return point.is_list() ? point.at(axis) : point[axis == 0 ? "x" : "y"];
}
/// A point, with 0 for a part that is still an expression.
inline Vec2d plain_parts_of(const Node& point) {
  return point.point({coordinate_of(point, 0).number(), coordinate_of(point, 1).number()});
}

/// Leaves `bullet` for the caller to set.
Gun read_gun(const Node& row, Loading& loading);

/// Reports what is probably not meant in a gun that was read from a sound `row`.
void warn_of_gun(const Node& row, const Gun& gun, Loading& loading);
/// Warns of the timing fields of guns that only ever fire as a child. Call it once guns are armed.
void warn_of_child_guns(Loading& loading);

/// Gives the model's guns, which were read from `rows`, their child and trail guns. Those written
/// in place join them.
void link_guns(std::vector<const Node*> rows, Loading& loading);

/// Adds the variables that a gun, the guns inside it, or an event sets. Call it before any is read.
void declare_variables(const Node& row, Loading& loading);
/// Warns of each variable that is set and never read.
void warn_of_unread_variables(Loading& loading);
/// Has a gun's bullets keep these variables for the guns that they fire.
void carry_variables(Gun& gun, VariableSet carried);

/// Fills the model's bullets, guns and enemies.
void read_rows(Tables& tables, Loading& loading);

/// Fills the model's entries, mounts, events and verses, the player's included.
void read_queue(const Table& queue, Loading& loading);

/// The queue on this difficulty, with a row for each member of a wave and each repeat, and its
/// expressions worked out. It keeps those in `storage`.
Table expanded_queue(const Table& queue, Difficulty& difficulty, std::deque<Node>& storage,
                     Loading& loading);

}  // namespace sortie::stage
