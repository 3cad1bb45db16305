#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "formats/source/text.hpp"
#include "sortie/core/vec2.hpp"
#include "trace/reader.hpp"

namespace sortie {

/// Reads places to draw from a trace that may have none.
class Positions {
 public:
  explicit Positions(const TraceReader& trace)
      : trace_(trace), x_(trace.column("x")), y_(trace.column("y")) {}

  [[nodiscard]] bool has_columns() const { return x_ && y_; }

  [[nodiscard]] std::optional<Vec2d> of(std::optional<std::size_t> row) const {
    if (!row || !has_columns()) return std::nullopt;
    const std::optional<double> x = parse_number(trace_.cell(*row, *x_));
    const std::optional<double> y = parse_number(trace_.cell(*row, *y_));
    // Anything further out would overflow the plot's scale.
    if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > 1e30) return std::nullopt;
    return Vec2d{*x, *y};
  }

 private:
  const TraceReader& trace_;
  std::optional<std::size_t> x_, y_;
};

}  // namespace sortie
