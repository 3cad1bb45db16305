#include "formats/csv/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/source/text.hpp"

namespace sortie {
namespace {

/// What a cell, or one item of a list in a cell, may be.
struct CellTypes {
  bool text = false, number = false, boolean = false, list = false;

  CellTypes() = default;
  explicit CellTypes(const SchemaFields& fields)
      : text(fields.takes(Node::Type::string)),
        number(fields.takes(Node::Type::number)),
        boolean(fields.takes(Node::Type::boolean)),
        list(fields.takes(Node::Type::list)) {}
};

/// A place in a row: a column, or what several dotted columns have in common.
struct ColumnTree {
  std::string_view key;  ///< Empty for an item of a list.
  std::optional<std::size_t> column;
  Span renamed_from;
  CellTypes types, item_types;
  bool is_point = false;
  std::map<std::int64_t, ColumnTree> items;
  std::vector<ColumnTree> members;
};

/// A header, as far as the schema can follow it.
struct ColumnPath {
  struct Step {
    std::string key;
    std::int64_t index = -1;
    SchemaFields fields;
  };
  std::vector<Step> steps;  ///< Empty if it leads nowhere.
  std::string hint;         ///< What to do about that.
};

ColumnPath follow_header(std::string_view path, SchemaFields at, const std::string& unknown_hint) {
  ColumnPath found;
  for (const std::string_view written : split(path, '.')) {
    // "shotWays@hard" is a column of the same type as "shotWays".
    const std::size_t at_sign =
        trimmed(written).starts_with("x-") ? std::string_view::npos : trimmed(written).find('@');
    const std::string_view step = trimmed(trimmed(written).substr(0, at_sign));
    const std::string difficulty(
        at_sign == std::string_view::npos ? "" : trimmed(written).substr(at_sign));
    const std::int64_t index = parse_integer(step).value_or(-1);
    if (const SchemaFields item = at.item(); item && index >= 0 && difficulty.empty()) {
      found.steps.push_back({{}, index, at = item});
      continue;
    }
    const std::vector<std::string> keys = at.keys();
    const auto named = std::find_if(keys.begin(), keys.end(), [&](const std::string& key) {
      return lower_case(key) == lower_case(step);
    });
    const std::string key = named != keys.end() ? *named : std::string(step);
    if (!at.member(key)) {
      if (keys.empty() && at.item()) return {{}, "a list's items are numbered from 0, as in a.0.b"};
      const bool has_suggestion = !found.steps.empty() || nearest_word(step, keys);
      return {{}, has_suggestion ? suggestion(step, keys, "fields") : unknown_hint};
    }
    at = at.member(key);
    found.steps.push_back({key + difficulty, -1, at});
  }
  return found;
}

/// Ids such as "007" and "1e3" stay text where text is allowed.
bool is_plain_integer(std::string_view text) {
  return text.size() <= 15 && text.find_first_not_of("-0123456789.") == std::string_view::npos &&
         (!text.starts_with('0') || parse_integer(text) == 0) && parse_integer(text);
}

class CsvRowReader {
 public:
  CsvRowReader(Files& files, const CsvTable& table, Diagnostics& diagnostics)
      : files_(files), table_(table), diagnostics_(diagnostics) {}

  /// False if another column leads to the same place.
  bool add_column(std::size_t column, const ColumnPath& path, bool renamed) {
    ColumnTree* place = &root_;
    for (const ColumnPath::Step& step : path.steps) {
      if (!(step.index < 0 ? place->items.empty() : place->members.empty())) return false;
      place = step.index < 0 ? &member_of(*place, step.key) : &place->items[step.index];
      place->types = CellTypes(step.fields);
      place->item_types = CellTypes(step.fields.item());
      place->is_point = step.fields.is_point();
    }
    if (place->column) return false;
    place->column = column;
    if (renamed) place->renamed_from = table_.header.cells[column].span;
    return true;
  }

  [[nodiscard]] bool has_key(std::string_view key) const {
    return std::any_of(root_.members.begin(), root_.members.end(),
                       [&](const ColumnTree& member) { return member.key == key; });
  }

  /// With `reports` off, a cell that cannot be read is passed over in silence.
  Node read(const CsvRow& row, bool reports = true) {
    reports_ = reports;
    return Node::make_object(files_, value_at(root_, row).children(), row.span);
  }

 private:
  ColumnTree& member_of(ColumnTree& place, std::string_view key) {
    for (ColumnTree& member : place.members) {
      if (member.key == key) return member;
    }
    return place.members.emplace_back(ColumnTree{.key = keep_text(files_, key)});
  }

  Node scalar(std::string_view text, Span where, CellTypes types) {
    if (types.number && (!types.text || is_plain_integer(text))) {
      if (const auto number = table_.number(text)) return Node::make_number(*number, where);
      if (std::string hint = csv_number_hint(text); reports_ && !hint.empty()) {
        diagnostics_.report(code::kWrongType, where,
                            fmt::format("{} is not a number", in_quotes(text)), std::move(hint));
      }
    }
    if (types.boolean) {
      if (text == "1" || same_word(text, "true")) return Node::make_boolean(true, where);
      if (text == "0" || same_word(text, "false")) return Node::make_boolean(false, where);
    }
    return Node::make_string(text, where);
  }

  Node cell_value(const ColumnTree& place, const CsvCell& cell) {
    const bool single = place.types.text || place.types.number || place.types.boolean;
    if (!place.types.list || (single && cell.text.find('|') == std::string_view::npos)) {
      return scalar(cell.text, cell.span, place.types);
    }
    std::vector<Node> items;
    for (const std::string_view item : split(cell.text, '|')) {
      if (!trimmed(item).empty())
        items.push_back(scalar(trimmed(item), cell.span, place.item_types));
    }
    return Node::make_list(files_, items, cell.span);
  }

  /// What the columns below `place` hold; missing if they are all blank.
  Node gathered(const ColumnTree& place, const CsvRow& row) {
    const std::size_t first = stack_.size();
    Span all{row.span.source, row.span.end, row.span.begin};
    const auto gather = [&](const ColumnTree& child) {
      Node value = value_at(child, row);
      if (value)
        all = {all.source, std::min(all.begin, value.span().begin),
               std::max(all.end, value.span().end)};
      // A blank half of a point is 0, if the other half is there.
      if (!value && place.is_point && child.column) {
        value = Node::make_number(0, row.cells[*child.column].span);
      }
      if (value) stack_.push_back(value.with_key(child.key, child.renamed_from));
    };
    for (const auto& item : place.items) gather(item.second);
    for (const ColumnTree& member : place.members) gather(member);

    const auto make = place.items.empty() ? Node::make_object : Node::make_list;
    const Node result =
        all.begin < all.end ? make(files_, std::span(stack_).subspan(first), all) : Node();
    stack_.resize(first);
    return result;
  }

  Node value_at(const ColumnTree& place, const CsvRow& row) {
    const bool has_parts = !place.items.empty() || !place.members.empty();
    const Node parts = has_parts ? gathered(place, row) : Node();
    if (!place.column || row.cells[*place.column].text.empty()) return parts;
    const CsvCell& cell = row.cells[*place.column];
    if (parts && reports_) {
      diagnostics_.report(code::kDuplicateKey, cell.span,
                          fmt::format("{} is given both here and in its dotted columns",
                                      in_quotes(table_.header.cells[*place.column].text)));
    }
    return cell_value(place, cell);
  }

  Files& files_;
  const CsvTable& table_;
  Diagnostics& diagnostics_;
  ColumnTree root_;
  std::vector<Node> stack_;
  bool reports_ = true;
};

/// Whether nothing is lost by passing over a column: it is blank but for the open rows, or, if one
/// of those fills it, zero.
bool can_pass_over(const CsvTable& table, std::size_t column, const std::vector<bool>& open) {
  bool serves_open_row = false;
  bool has_zero = false;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const std::string_view cell = table.rows[row].cells[column].text;
    if (cell.empty()) continue;
    if (!open[row] && cell != "0") return false;
    (open[row] ? serves_open_row : has_zero) = true;
  }
  return serves_open_row || !has_zero;
}

}  // namespace

Node csv_rows(Files& files, const CsvTable& table, const SchemaFields& row,
              const CsvReading& reading, Diagnostics& diagnostics) {
  CsvRowReader reader(files, table, diagnostics);
  std::vector<std::pair<std::size_t, std::string>> unknown;
  for (std::size_t column = 0; column < table.header.cells.size(); ++column) {
    const CsvCell& header = table.header.cells[column];
    const auto path = reading.path_of ? reading.path_of(header.text) : header.text;
    if (!path || path->starts_with("x-")) continue;
    ColumnPath found = follow_header(*path, row, reading.unknown_hint);
    if (found.steps.empty()) {
      unknown.emplace_back(column, std::move(found.hint));
    } else if (!reader.add_column(column, found, *path != header.text)) {
      diagnostics.report(code::kDuplicateKey, header.span,
                         fmt::format("another column gives {} already", in_quotes(*path)));
    }
  }

  std::vector<bool> open(table.rows.size());
  for (std::size_t i = 0; i < open.size() && reading.is_open && !unknown.empty(); ++i) {
    open[i] = reading.is_open(reader.read(table.rows[i], false));
  }
  for (const auto& [column, hint] : unknown) {
    if (can_pass_over(table, column, open)) continue;
    const CsvCell& header = table.header.cells[column];
    diagnostics.report(code::kUnknownKey, header.span,
                       fmt::format("unknown column {}", in_quotes(header.text)), hint);
  }

  for (const std::string& key : row.required_keys()) {
    if (reader.has_key(key)) continue;
    if (diagnostics.has_error_in(table.header.span)) return {};
    diagnostics.report(code::kMissingKey, table.header.span,
                       fmt::format("the column {} is missing", in_quotes(key)));
    return {};
  }

  std::vector<Node> rows;
  rows.reserve(table.rows.size());
  for (const CsvRow& each : table.rows) rows.push_back(reader.read(each));
  const Source& source = *table.header.span.source;
  return Node::make_list(files, rows, source.span(0, source.bytes().size()));
}

}  // namespace sortie
