#include "commands/sweep/table.hpp"

#include "formats/csv/csv.hpp"
#include "formats/json/json_writer.hpp"

namespace sortie::suite {
namespace {

std::string figure_cell(const Figure::Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return std::to_string(*whole);
  const auto* real = std::get_if<double>(&value);
  return real == nullptr ? "" : figure_digits(*real);
}

NamedCell named_cell(std::string column, const Figure::Value& value) {
  return {std::move(column), figure_cell(value), std::holds_alternative<std::string>(value)};
}

/// A varied value is JSON if it reads as JSON, as for `--set`.
std::string json_row(const std::vector<NamedCell>& cells) {
  Json row = Json::object();
  for (const auto& [column, text, is_text] : cells) {
    const bool is_literal = !is_text && Json::accept(text);
    row.emplace(column, is_literal                 ? json_number(text)
                        : is_text || !text.empty() ? Json(text)
                                                   : Json());
  }
  return json_line(row);
}

}  // namespace

std::vector<NamedCell> flattened(const Summary& summary) {
  std::vector<NamedCell> cells;
  for (const Figure& figure : summary.figures)
    cells.push_back(named_cell(figure.name, figure.value));
  for (const FigureTable& table : summary.tables) {
    for (const std::vector<Figure>& row : table.rows) {
      const std::string prefix = table.name + "." + figure_cell(row.front().value) + ".";
      for (std::size_t index = 1; index < row.size(); ++index) {
        cells.push_back(named_cell(prefix + row[index].name, row[index].value));
      }
    }
  }
  return cells;
}

void SweepTable::add_columns(const std::vector<NamedCell>& cells) {
  for (const NamedCell& cell : cells) {
    if (!columns_.try_emplace(cell.column, columns_.size()).second) continue;
    header_ += (header_.empty() ? "" : ",") + csv_cell(cell.column);
  }
}

void SweepTable::add_row(const std::vector<NamedCell>& cells) {
  if (is_json_) return rows_.push_back({json_row(cells), 0});
  add_columns(cells);
  std::vector<const std::string*> placed(columns_.size());
  for (auto cell = cells.rbegin(); cell != cells.rend(); ++cell) {
    placed[columns_[cell->column]] = &cell->text;
  }
  Row& row = rows_.emplace_back(Row{{}, placed.size()});
  for (std::size_t column = 0; column < placed.size(); ++column) {
    if (column > 0) row.text += ',';
    if (placed[column] != nullptr) row.text += csv_cell(*placed[column]);
  }
}

void SweepTable::write(Writer& out) const {
  if (is_json_) {
    out.write("{\n  \"variants\": [");
    for (const Row& row : rows_)
      out.write((&row == rows_.data() ? "\n    " : ",\n    ") + row.text);
    return out.write("\n  ]\n}\n");
  }
  out.write(header_ + "\n");
  for (const Row& row : rows_) {
    out.write(row.text + std::string(columns_.size() - row.cells, ',') + "\n");
  }
}

}  // namespace sortie::suite
