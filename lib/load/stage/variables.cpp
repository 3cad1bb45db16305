// The names of a file's variables.
#include <fmt/core.h>

#include <algorithm>

#include "formats/source/text.hpp"
#include "load/bulletml/codes.hpp"
#include "load/expression.hpp"
#include "load/stage/codes.hpp"
#include "load/stage/row_expressions.hpp"

namespace sortie::stage {
namespace {

bool holds_assignments(std::string_view key) {
  return key == "variables" || std::ranges::count(kVariableFields, key, &LateField::key) > 0;
}

void declare_variable(const Node& cell, std::string_view name, Loading& loading) {
  std::vector<std::string>& names = loading.model.variables;
  if (!is_name(name) || is_reserved_name(name) || names.size() == kMaxVariables ||
      std::ranges::count(names, name) > 0)
    return;  // A mistake is reported when the cell is compiled.
  names.emplace_back(name);
  loading.variable_places.push_back(place_in_cell(cell, name));
}

}  // namespace

std::vector<Assignment> assignments_in(std::string_view cell) {
  std::vector<Assignment> assignments;
  for (const std::string_view part : split(cell, ';')) {
    const std::string_view whole = trimmed(part);
    if (whole.empty()) continue;
    const std::size_t sign = std::min(whole.find('='), whole.size());
    const bool has_sign = sign < whole.size() && !whole.substr(sign).starts_with("==");
    assignments.push_back({whole, has_sign ? trimmed(whole.substr(0, sign)) : std::string_view(),
                           has_sign ? trimmed(whole.substr(sign + 1)) : std::string_view()});
  }
  return assignments;
}

void declare_variables(const Node& row, Loading& loading) {
  if (has_wrong_key(row, loading.diagnostics)) loading.knows_variables = false;
  for (const Node& member : row.children()) {
    const std::string_view key = member.key();
    if (member.is_object() && (key == "childGun" || key == "trailGun"))
      declare_variables(member, loading);
    if (!holds_assignments(key) || same_word(row["type"].text(), "custom")) continue;
    if (loading.is_wrong(member)) loading.knows_variables = false;
    for (const Assignment& assignment : assignments_in(member.text()))
      declare_variable(member, assignment.name, loading);
  }
}

void warn_of_unread_variables(Loading& loading) {
  if (loading.diagnostics.has_errors()) return;
  for (std::size_t variable = 0; variable < loading.model.variables.size(); ++variable) {
    if ((loading.variables_read >> variable & 1) != 0) continue;
    loading.disuse().report(
        code::kNoEffect, loading.variable_places[variable],
        fmt::format("nothing reads the variable {}", in_quotes(loading.model.variables[variable])));
  }
}

}  // namespace sortie::stage
