#include "trace/summary.hpp"

#include <algorithm>
#include <cmath>

#include "formats/json/json_writer.hpp"
#include "trace/events.hpp"

namespace sortie {
namespace {

Json figures_json(const std::vector<Figure>& figures) {
  Json object = Json::object();
  for (const auto& [name, value] : figures) {
    Json& member = object[name];
    if (const auto* whole = std::get_if<std::int64_t>(&value)) member = *whole;
    if (const auto* text = std::get_if<std::string>(&value)) member = *text;
    if (const auto* real = std::get_if<double>(&value)) member = json_number(figure_digits(*real));
  }
  return object;
}

}  // namespace

std::string figure_digits(double value) {
  if (!std::isfinite(value)) return "null";
  std::string text;
  append_value({.numbers = {&value, 1}}, 4, text);
  return text;
}

Summary verse_summary(Summary whole, const std::string& id) {
  auto& rows = std::ranges::find(whole.tables, "verses", &FigureTable::name)->rows;
  rows = {
      *std::ranges::find(rows, Figure::Value(id), [](const auto& row) { return row[0].value; })};
  for (Figure& figure : whole.figures) {
    const auto own = std::ranges::find(rows[0], figure.name, &Figure::name);
    if (own != rows[0].end()) figure = *own;
  }
  return whole;
}

std::string summary_json(const Summary& summary) {
  Json object = figures_json(summary.figures);
  for (const FigureTable& table : summary.tables) {
    object[table.name] = json_list(table.rows, figures_json);
  }
  return json_document(object);
}

}  // namespace sortie
