#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "load/stage/loading.hpp"

namespace sortie::stage {

/// A field whose expression may wait until the stage is played.
struct LateField {
  std::string_view key;
  Slot slot;  ///< For a point, that of its x. The y has the next.
  Timing latest;
};

/// A gun's fields that set variables, in the order that they are worked out. No slot is theirs.
inline constexpr std::array<LateField, 3> kVariableFields{
    {{"shotVariables", {}, Timing::shot},
     {"bulletVariables", {}, Timing::bullet},
     {"bulletFlightVariables", {}, Timing::flight}}};

/// One `name = expression` of such a field, as views of its text. Without a `=`, it has only
/// `whole`.
struct Assignment {
  std::string_view whole, name, expression;
};
std::vector<Assignment> assignments_in(std::string_view cell);

/// Whether expressions give `name` a meaning of their own.
bool is_reserved_name(std::string_view name);
/// Where a view of a cell's text stands in its file.
Span place_in_cell(const Node& cell, std::string_view part);

/// What the expressions of one row may name, and which of them may wait.
struct ExpressionScope {
  const Node& fields;  ///< The `properties` of the row's schema.
  std::span<const LateField> late;
  bool is_gun = false;
  std::optional<std::int64_t> repeat;  ///< An event's `n`.
  bool has_enemy = false;  ///< The event's enemy is there already, so its place can be named.
};

/// The expressions of a gun, an event or a part of a motion. Each is compiled when it is first
/// needed, and a mistake in one is reported once.
class RowExpressions {
 public:
  RowExpressions(const Node& row, ExpressionScope scope, Loading& loading)
      : row_(row), scope_(scope), loading_(loading) {}

  /// A member of the row, with a number in place of each expression that can be worked out now.
  Node worked_out(const Node& member);
  Node worked_out_row();
  /// Compiles a cell of assignments, which run at `timing`. Call it before the fields are worked
  /// out.
  void assign(const Node& cell, Timing timing);
  /// Moves the `formulas` of an event's cell to the model, and returns the cell that leads to them.
  Node file_with_model(const Node& cell);

  /// The expressions that must wait, each after those that it reads.
  Formulas formulas;

 private:
  /// An expression that is being compiled, or has a mistake, has no term.
  struct Cell {
    std::optional<Term> term;
    bool is_open = true;
  };

  Node worked_out(const Node& value, const Node& member, int axis);
  const Cell& cell_of(const Node& value, const Node& member, int axis);
  Term compile(const Node& value, const Node& member, int axis);
  void compile_assignment(const Node& cell, const Assignment& assignment, Timing timing);
  /// Fills the terms of `formula` from `text`, which is a view of `cell`.
  void compile_terms(Formula& formula, const Node& cell, std::string_view text, Timing latest);
  void add_formula(Formula formula, Span where);
  Term term_of(std::string_view name, Span where, Formula& formula, Timing& timing);
  Term term_of_field(std::string_view name, Span where, Timing& timing);
  [[nodiscard]] std::vector<std::string> names() const;
  /// A word that is no name, or a number in quotes, is a value of the wrong type.
  void require_expression(const Node& value, const Node& numbers) const;

  const Node& row_;
  ExpressionScope scope_;
  Loading& loading_;
  std::map<const Node*, Cell> cells_;
};

/// A quick test, which spares most rows the rest.
bool may_hold_expressions(const Node& row);

/// The row with numbers for what can be worked out now. The gun gets the rest as its formulas.
Node work_out_gun(const Node& row, Gun& gun, Loading& loading);
/// Multiplies the value of a field's formula, if it has one. A point has a factor for each axis.
void scale_formula(Formulas& formulas, std::string_view key, Vec2d factor);

inline bool is_repeat_expression(const Node& member) {
  const std::string_view key = member.key();
  return member.is_string() &&
         (key == "repeat" || key == "every" || key == "xStep" || key == "yStep");
}
/// The row with numbers for the members that say how it repeats.
Node work_out_repeats(const Node& row, Loading& loading);
/// The row's `repeat`th event. An expression that must wait stays, for `Loading::formulas_of`.
Node work_out_event(const Node& row, std::int64_t repeat, Loading& loading);

}  // namespace sortie::stage
