#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace sortie {

/// One named result of a run. `std::monostate` is "never", and prints as null.
struct Figure {
  using Value = std::variant<std::monostate, std::int64_t, double, std::string>;
  std::string name;
  Value value;
};

/// The same figures for each agent block or verse. A row's first figure is its id.
struct FigureTable {
  std::string name;
  std::vector<std::vector<Figure>> rows;
};

/// What `--summary` prints. It starts with `ticks`, `steps` and `peak`.
struct Summary {
  std::vector<Figure> figures;
  std::vector<FigureTable> tables;
};

/// A stage's summary, narrowed to the figures of one verse that it has.
Summary verse_summary(Summary whole, const std::string& id);

/// A real figure as it is printed: at most four decimals, or "null" if it is not finite.
std::string figure_digits(double value);

/// One JSON object, ending in a line feed.
std::string summary_json(const Summary& summary);

}  // namespace sortie
