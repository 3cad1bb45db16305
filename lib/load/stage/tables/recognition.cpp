#include "load/stage/tables/recognition.hpp"

#include <algorithm>

#include "formats/source/text.hpp"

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

// It looks for the names alone, so that a table which cannot be read is still known for one.
bool csv_holds_table(const Source& source) {
  constexpr std::size_t kLines = 17;
  const std::string top = lower_case(ascii_start(source));
  std::size_t begin = 0;
  for (std::size_t line = 0; line < kLines && begin < top.size(); ++line) {
    const std::size_t end = std::min(top.find_first_of("\r\n", begin), top.size());
    std::string names = top.substr(begin, end - begin);
    std::replace_if(
        names.begin(), names.end(), [](char c) { return c == ';' || c == '\t' || c == '"'; }, ',');
    const std::vector<std::string_view> cells = split(names, ',');
    const auto has = [&](std::string_view key) {
      return std::any_of(cells.begin(), cells.end(),
                         [&](std::string_view cell) { return trimmed(cell) == lower_case(key); });
    };
    for (const TableKind& kind : kTableKinds) {
      if (bears_marks(kind, has)) return true;
    }
    begin = top.find_first_not_of("\r\n", end);
  }
  return false;
}

}  // namespace sortie::stage
