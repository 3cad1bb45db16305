#include "analysis/trace/summary.hpp"

#include <fmt/core.h>

#include <span>

#include "formats/json/json.hpp"
#include "formats/trace/decimals.hpp"

namespace sortie {
namespace {

std::string members_json(std::span<const Figure> figures, std::string_view joint) {
  std::string text;
  for (const Figure& figure : figures) {
    if (!text.empty()) text += joint;
    text += fmt::format("{}: {}", json_string(figure.name), figure_json(figure.value));
  }
  return text;
}

}  // namespace

std::string figure_json(const Figure::Value& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return std::to_string(*whole);
  if (const auto* text = std::get_if<std::string>(&value)) return json_string(*text);
  const auto* real = std::get_if<double>(&value);
  if (real == nullptr || !std::isfinite(*real)) return "null";
  std::array<char, Decimals::kMaxBytes> digits{};
  std::string text(digits.data(), Decimals(4).write(*real, digits.data()));
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string summary_json(const Summary& summary) {
  std::string text = "{\n  " + members_json(summary.figures, ",\n  ");
  for (const FigureTable& table : summary.tables) {
    text += fmt::format(",\n  {}: [", json_string(table.name));
    for (const std::vector<Figure>& row : table.rows) {
      text +=
          fmt::format("{}\n    {{{}}}", text.ends_with('[') ? "" : ",", members_json(row, ", "));
    }
    text += table.rows.empty() ? "]" : "\n  ]";
  }
  return text + "\n}\n";
}

}  // namespace sortie
