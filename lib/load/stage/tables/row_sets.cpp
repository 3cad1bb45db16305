#include <algorithm>

#include "formats/schema/schema.hpp"
#include "formats/source/override.hpp"
#include "load/stage/tables/tables.hpp"

namespace sortie::stage {
namespace {

/// The table that a path leads into, and not just to.
const TableKind* table_entered_by(std::string_view assignment) {
  const std::size_t end = assignment.find_first_of(".[=");
  if (end == std::string_view::npos || assignment[end] == '=') return nullptr;
  const auto is_named = [&](const TableKind& kind) {
    return kind.key == assignment.substr(0, end);
  };
  const auto* found = std::find_if(kTableKinds.begin(), kTableKinds.end(), is_named);
  return found == kTableKinds.end() ? nullptr : found;
}

/// A `--set` may give a row a field for one difficulty.
void apply_difficulty(Tables& tables, const Origin& origin, Difficulty& difficulty) {
  const auto names_one = [](const std::string& set) { return set.find('@') < set.find('='); };
  if (std::ranges::none_of(origin.row_sets, names_one)) return;
  for (const TableKind& kind : kTableKinds) {
    for (const Node*& row : tables[kind.id].rows) {
      const Node own = difficulty.applied_to(*row);
      if (own.children().data() == row->children().data()) continue;
      Schema::built_in(kind.row_schema).check(own, origin.diagnostics);
      row = Node::make_list(origin.files, {&own, 1}, own.span()).children().data();
    }
  }
}

}  // namespace

bool sets_a_gathered_row(const Node& root, std::string_view assignment) {
  const TableKind* kind = table_entered_by(assignment);
  if (kind == nullptr) return false;
  const Node& written = root[kind->key];
  const std::string_view rest = assignment.substr(kind->key.size() + 1);
  const bool changes_the_reference =
      static_cast<bool>(written[rest.substr(0, rest.find_first_of(".[="))]);
  return written.is_list() ? static_cast<bool>(root["include"]) : !changes_the_reference;
}

Tables with_row_sets(Tables tables, const Origin& origin, Difficulty& difficulty) {
  Files& files = origin.files;
  for (const std::string& assignment : origin.row_sets) {
    const TableKind& kind = *table_entered_by(assignment);
    Table& table = tables[kind.id];
    if (!table.whole) continue;  // The row may be one that a reported mistake has hidden.
    std::vector<Node> before;
    before.reserve(table.rows.size());
    for (const Node* row : table.rows) before.push_back(*row);
    const Node list = Node::make_list(files, before, {}).with_key(kind.key);
    const Node changed = with_override(files, Node::make_object(files, {&list, 1}, {}), assignment);
    for (std::size_t index = 0; index < before.size(); ++index) {
      const Node& row = changed[kind.key].at(index);
      if (row.children().data() == before[index].children().data()) continue;
      table.rows[index] = &row;
      if (!origin.diagnostics.has_error_in(row.span())) {
        Schema::built_in(kind.row_schema).check(row, origin.diagnostics);
      }
    }
  }
  apply_difficulty(tables, origin, difficulty);
  return tables;
}

}  // namespace sortie::stage
