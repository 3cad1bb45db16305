#include "commands/sweep/table.hpp"

#include "formats/csv/csv.hpp"

namespace sortie::suite {
namespace {

std::string figure_cell(const Figure::Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return std::to_string(*whole);
  const auto* real = std::get_if<double>(&value);
  return real == nullptr ? "" : figure_digits(*real);
}

}  // namespace

std::vector<NamedCell> flattened(const Summary& summary) {
  std::vector<NamedCell> cells;
  for (const Figure& figure : summary.figures)
    cells.push_back({figure.name, figure_cell(figure.value)});
  for (const FigureTable& table : summary.tables) {
    for (const std::vector<Figure>& row : table.rows) {
      const std::string prefix = table.name + "." + figure_cell(row.front().value) + ".";
      for (std::size_t index = 1; index < row.size(); ++index) {
        cells.push_back({prefix + row[index].name, figure_cell(row[index].value)});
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
  out.write(header_ + "\n");
  for (const Row& row : rows_) {
    out.write(row.text + std::string(columns_.size() - row.cells, ',') + "\n");
  }
}

}  // namespace sortie::suite
