#include <algorithm>

#include "formats/source/text.hpp"
#include "load/stage/tables/tables.hpp"

namespace sortie::stage {
namespace {

constexpr Node kNoList;

template <class Has>
bool bears_marks(const TableKind& kind, Has has) {
  return has(kind.marks[0]) && (kind.marks[1].empty() || has(kind.marks[1]));
}

}  // namespace

const TableKind* kind_of_rows(const Node& rows) {
  if (!rows.is_list()) return nullptr;
  for (const TableKind& kind : kTableKinds) {
    for (const Node& row : rows.children()) {
      if (bears_marks(kind, [&](std::string_view key) { return bool(row[key]); })) return &kind;
    }
  }
  return nullptr;
}

const TableKind* kind_of_header(const CsvTable& table) {
  for (const TableKind& kind : kTableKinds) {
    if (bears_marks(kind, [&](auto key) { return table.column(key).has_value(); })) return &kind;
  }
  return nullptr;
}

std::vector<std::string_view> table_marks() {
  std::vector<std::string_view> marks;
  marks.reserve(kTableKinds.size());
  for (const TableKind& kind : kTableKinds) marks.push_back(kind.marks[0]);
  return marks;
}

const Node& only_list(const Node& root) {
  if (root.is_list()) return root;
  const Node* found = &kNoList;
  for (const Node& member : root.children()) {
    const std::string_view key = member.key();
    if (!member.is_list() || key == "comment" || key == "allow" || key.starts_with("x-")) continue;
    if (*found) return kNoList;
    found = &member;
  }
  return *found;
}

bool holds_tables(const Node& root) {
  const auto has_rows = [&](const TableKind& kind) {
    return kind_of_rows(root[kind.key]) == &kind;
  };
  return kind_of_rows(only_list(root)) != nullptr ||
         std::any_of(kTableKinds.begin(), kTableKinds.end(), has_rows);
}

bool csv_holds_table(const Source& source) {
  return std::any_of(kTableKinds.begin(), kTableKinds.end(),
                     [&](const TableKind& kind) { return csv_top_names(source, kind.marks); });
}

}  // namespace sortie::stage
