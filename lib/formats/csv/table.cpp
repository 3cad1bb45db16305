#include "formats/csv/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/json/json.hpp"
#include "formats/source/text.hpp"
#include "runtime/support/limits.hpp"

namespace sortie {
namespace {

/// What a cell, or one item of a list in a cell, may be.
struct CellTypes {
  bool text = false, number = false, boolean = false, list = false, object = false, null = false;

  CellTypes() = default;
  explicit CellTypes(const SchemaFields& fields)
      : text(fields.takes(Node::Type::string) && !fields.takes_expression()),
        number(fields.takes(Node::Type::number)),
        boolean(fields.takes(Node::Type::boolean)),
        list(fields.takes(Node::Type::list)),
        object(fields.takes(Node::Type::object)),
        null(fields.takes(Node::Type::null)) {
    // Where a studio's schema asks for no type, a cell is what it looks like.
    if (!fields.is_built_in() && !(text || number || boolean || list || object)) {
      text = number = boolean = true;
    }
  }
};

/// A place in a row: a column, or what several dotted columns have in common.
struct ColumnTree {
  std::string_view key;  ///< Empty for an item of a list.
  std::optional<std::size_t> column;
  Span header;  ///< Set if messages are to name the column as it is written there.
  CellTypes types, item_types;
  bool is_point = false;
  bool is_required = false;
  std::map<std::int64_t, ColumnTree> items;
  std::vector<ColumnTree> members;
};

/// A header, as far as the schema can follow it.
struct ColumnPath {
  struct Step {
    std::string key;
    std::int64_t index = -1;
    SchemaFields fields;
    bool is_required = false;
  };
  std::vector<Step> steps;  ///< Empty if it leads nowhere.
  std::string hint;         ///< What to do about that.
};

/// The key that a header's step stands for, whatever its case.
std::string key_spelt(std::string_view step, const std::vector<std::string>& keys) {
  if (std::ranges::count(keys, step) > 0) return std::string(step);
  const auto named = std::ranges::find_if(
      keys, [&](const std::string& key) { return lower_case(key) == lower_case(step); });
  return named != keys.end() ? *named : std::string(step);
}

/// A studio's key may hold dots of its own.
std::vector<std::string_view> header_steps(std::string_view path, const SchemaFields& row) {
  std::vector<std::string_view> steps = split(path, '.');
  if (std::ssize(steps) > limits::kNesting) return {path};
  if (row.is_built_in() || steps.size() == 1) return steps;
  const SchemaFields first = row.member(key_spelt(trimmed(steps.front()), row.keys()));
  const bool has_parts = first.takes(Node::Type::object) || first.takes(Node::Type::list);
  return has_parts && !row.names(path) ? steps : std::vector{path};
}

ColumnPath follow_header(std::string_view path, SchemaFields at, const std::string& unknown_hint) {
  ColumnPath found;
  for (const std::string_view written : header_steps(path, at)) {
    // "shotWays@hard" is a column of the same type as "shotWays".
    const std::size_t at_sign = trimmed(written).starts_with("x-") || !at.is_built_in()
                                    ? std::string_view::npos
                                    : trimmed(written).find('@');
    const std::string_view step = trimmed(trimmed(written).substr(0, at_sign));
    const std::string difficulty(
        at_sign == std::string_view::npos ? "" : trimmed(written).substr(at_sign));
    const std::int64_t index = parse_integer(step).value_or(-1);
    if (const SchemaFields item = at.item(); item && index >= 0 && difficulty.empty()) {
      found.steps.push_back({{}, index, at = item});
      continue;
    }
    const std::vector<std::string> keys = at.keys();
    const std::string key = key_spelt(step, keys);
    if (!at.member(key)) {
      if (keys.empty() && at.item()) return {{}, "a list's items are numbered from 0, as in a.0.b"};
      const bool has_suggestion = !found.steps.empty() || nearest_word(step, keys);
      return {{}, has_suggestion ? suggestion(step, keys, "fields") : unknown_hint};
    }
    const bool is_required = !at.is_built_in() && std::ranges::count(at.required_keys(), key) > 0;
    at = at.member(key);
    found.steps.push_back({key + difficulty, -1, at, is_required});
  }
  return found;
}

/// Ids such as "007" and "1e3" stay text where text is allowed.
bool is_plain_integer(std::string_view text) {
  return text.size() <= 15 && text.find_first_not_of("-0123456789.") == std::string_view::npos &&
         (!text.starts_with('0') || parse_integer(text) == 0) && parse_integer(text);
}

/// A spreadsheet may write -2.5 as (2.5), which as an expression would lose its sign.
bool is_bracketed_number(std::string_view text) {
  return text.starts_with('(') && text.ends_with(')') &&
         text.find_first_not_of("0123456789.", 1) == text.size() - 1 && text.size() > 2;
}

/// A copy of `value` in which every part stands at `where`.
Node placed_at(Files& files, const Node& value, Span where) {
  if (value.is_string()) return Node::make_string(value.text(), where);
  if (value.is_number()) return Node::make_number(value.number(), where);
  if (value.is_boolean()) return Node::make_boolean(value.boolean(), where);
  if (!value.is_list() && !value.is_object()) return Node::make_null(where);
  std::vector<Node> children;
  for (const Node& child : value.children()) {
    children.push_back(placed_at(files, child, where).with_key(child.key()));
  }
  return (value.is_list() ? Node::make_list : Node::make_object)(files, children, where);
}

class CsvRowReader {
 public:
  CsvRowReader(Files& files, const CsvTable& table, const SchemaFields& row,
               Diagnostics& diagnostics)
      : files_(files), table_(table), row_(row), diagnostics_(diagnostics) {}

  /// False if another column leads to the same place.
  bool add_column(std::size_t column, const ColumnPath& path, bool renamed) {
    ColumnTree* place = &root_;
    for (const ColumnPath::Step& step : path.steps) {
      if (!(step.index < 0 ? place->items.empty() : place->members.empty())) return false;
      place = step.index < 0 ? &member_of(*place, step.key) : &place->items[step.index];
      place->types = CellTypes(step.fields);
      place->item_types = CellTypes(step.fields.item());
      place->is_point = step.fields.is_point();
      place->is_required = step.is_required;
    }
    if (place->column) return false;
    place->column = column;
    if (renamed || !row_.is_built_in()) place->header = table_.header.cells[column].span;
    return true;
  }

  [[nodiscard]] bool has_key(std::string_view key) const {
    return std::any_of(root_.members.begin(), root_.members.end(),
                       [&](const ColumnTree& member) { return member.key == key; });
  }

  /// With `reports` off, a cell that cannot be read is passed over in silence.
  Node read(const CsvRow& row, bool reports = true) {
    reports_ = reports;
    const Node first = object_of(row);
    if (ambiguous_cells_ == 0 || row_.fits(first)) return first;
    // One branch of a union may want 7 as a number, and another as text. The cells in doubt are
    // tried as text in every combination if they are few, and else one at a time and all at once.
    constexpr int kFewAmbiguousCells = 4;
    const int ambiguous = std::min(ambiguous_cells_, kMaxAmbiguousCells);
    const std::uint32_t all = (1U << ambiguous) - 1;
    for (std::uint32_t cells = 1; cells <= all;
         cells = ambiguous <= kFewAmbiguousCells ? cells + 1 : cells * 2) {
      if (const Node other = object_of(row, cells); row_.fits(other)) return other;
    }
    const Node all_text = object_of(row, UINT32_MAX);
    return row_.fits(all_text) ? all_text : first;
  }

 private:
  static constexpr int kMaxAmbiguousCells = 16;

  Node object_of(const CsvRow& row, std::uint32_t as_text = 0) {
    ambiguous_cells_ = 0;
    as_text_ = as_text;
    return Node::make_object(files_, value_at(root_, row).children(), row.span);
  }

  // Reports nothing: a cell that is not what the schema wants stays text, for it to refuse.
  Node studio_scalar(std::string_view text, Span where, CellTypes types) {
    const bool is_true = same_word(text, "true") || (text == "1" && !types.number);
    const bool is_false = same_word(text, "false") || (text == "0" && !types.number);
    const bool is_padded = text.size() > 1 && text[0] == '0' && text[1] >= '0' && text[1] <= '9';
    const auto number =
        types.number && !(types.text && is_padded) ? table_.number(text) : std::nullopt;
    const Node typed = number                                   ? Node::make_number(*number, where)
                       : types.boolean && (is_true || is_false) ? Node::make_boolean(is_true, where)
                       : types.null && lower_case(text) == "null" ? Node::make_null(where)
                                                                  : Node();
    if (typed &&
        (!types.text || (as_text_ >> std::min(ambiguous_cells_++, kMaxAmbiguousCells) & 1) == 0))
      return typed;
    return Node::make_string(text, where);
  }

  /// Text, if it is not JSON after all.
  Node json_cell(const CsvCell& cell) {
    try {
      const Source& text = files_.hold({}, std::string(cell.text));
      return placed_at(files_, parse_json(files_, text.span(0, cell.text.size())), cell.span);
    } catch (const Error&) {
      return Node::make_string(cell.text, cell.span);
    }
  }
  ColumnTree& member_of(ColumnTree& place, std::string_view key) {
    for (ColumnTree& member : place.members) {
      if (member.key == key) return member;
    }
    return place.members.emplace_back(ColumnTree{.key = keep_text(files_, key)});
  }

  Node scalar(std::string_view text, Span where, CellTypes types) {
    if (!row_.is_built_in()) return studio_scalar(text, where, types);
    if (types.number && (!types.text || is_plain_integer(text))) {
      if (const auto number = table_.number(text)) return Node::make_number(*number, where);
      std::string hint = is_bracketed_number(text)
                             ? "write a negative number with -, and any other without brackets"
                             : csv_number_hint(text);
      if (reports_ && !hint.empty()) {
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
    if (!row_.is_built_in() && ((place.types.list && cell.text.starts_with('[')) ||
                                (place.types.object && cell.text.starts_with('{')))) {
      return json_cell(cell);
    }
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
      if (!value && child.is_required && child.column) {
        const Span blank = row.cells[*child.column].span;
        if (child.types.list) value = Node::make_list(files_, {}, blank);
        if (child.types.null) value = Node::make_null(blank);
      }
      if (value) stack_.push_back(value.with_key(child.key, child.header));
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
  const SchemaFields& row_;
  Diagnostics& diagnostics_;
  ColumnTree root_;
  std::vector<Node> stack_;
  bool reports_ = true;
  int ambiguous_cells_ = 0;    ///< Cells of this row so far that could be text or something else.
  std::uint32_t as_text_ = 0;  ///< A bit for each of those that is to be read as text.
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
  CsvRowReader reader(files, table, row, diagnostics);
  std::vector<std::pair<std::size_t, std::string>> unknown;
  for (std::size_t column = 0; column < table.header.cells.size(); ++column) {
    const CsvCell& header = table.header.cells[column];
    const auto path = reading.path_of ? reading.path_of(header.text) : header.text;
    if (!path || (row.is_built_in() && path->starts_with("x-"))) continue;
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
