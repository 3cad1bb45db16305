#include "render/page/curve.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace sortie::page {
namespace {

struct CubicPiece {
  std::size_t span = 0;
  double rise = 0;
  double bow = 0;
  double twist = 0;
};

/// Fits one piece, from `start`, to the first of some samples.
struct PieceFitter {
  std::span<const double> samples;
  double start;
  double tolerance;

  [[nodiscard]] bool fits(const CubicPiece& piece) const {
    const double step = 1 / static_cast<double>(piece.span);
    const auto is_near = [&](std::size_t index) {
      const double u = static_cast<double>(index) * step;
      const double offset =
          piece.rise * u + 4 * u * (1 - u) * (piece.bow + 2 * piece.twist * (1 - 2 * u));
      return std::abs(start + offset - samples[index]) <= tolerance;
    };
    // A piece that misses mostly does so in the middle.
    if (!is_near(piece.span / 2)) return false;
    for (std::size_t index = 1; index < piece.span; ++index) {
      if (!is_near(index)) return false;
    }
    return true;
  }

  [[nodiscard]] CubicPiece straight(std::size_t span) const {
    return {span, std::round(samples[span] - start)};
  }

  /// Through the samples at a quarter and at three quarters of the span.
  [[nodiscard]] CubicPiece bent(std::size_t span) const {
    CubicPiece piece = straight(span);
    const std::size_t early = (span + 2) / 4;
    const std::size_t late = span - early;
    const double u = static_cast<double>(early) / static_cast<double>(span);
    const double first = (samples[early] - start - piece.rise * u) / (4 * u * (1 - u));
    const double second = (samples[late] - start - piece.rise * (1 - u)) / (4 * u * (1 - u));
    piece.bow = std::round((first + second) / 2);
    if (early != late) piece.twist = std::round((first - second) / (4 * (1 - 2 * u)));
    return piece;
  }

  [[nodiscard]] std::optional<CubicPiece> over(std::size_t span) const {
    if (const CubicPiece piece = straight(span); span == 1 || fits(piece)) return piece;
    if (const CubicPiece piece = bent(span); fits(piece)) return piece;
    return {};
  }

  /// Nearly the longest piece that fits. The search starts at the span `guess`.
  [[nodiscard]] CubicPiece longest(std::size_t guess) const {
    CubicPiece best = straight(1);
    std::size_t too_long = samples.size();
    for (std::size_t span = guess; too_long - best.span > 1;) {
      span = std::clamp(span, best.span + 1, too_long - 1);
      if (const std::optional<CubicPiece> piece = over(span)) {
        best = *piece;
      } else {
        too_long = span;
      }
      // A few more ticks of a curve are not worth more passes. A line that ends in a bounce is
      // followed to its end, or the rest of it would take a piece of its own.
      const bool is_bent = best.bow != 0 || best.twist != 0;
      if (is_bent && too_long < samples.size() && too_long - best.span <= best.span / 8) break;
      span = too_long == samples.size() ? best.span * 3 / 2 : (best.span + too_long) / 2;
    }
    return best;
  }
};

}  // namespace

void add_curve(std::span<const double> samples, double tolerance, CurveColumns& out) {
  PieceFitter fitter{samples, std::round(samples.front()), tolerance};
  out.starts.add_signed(static_cast<std::int64_t>(fitter.start));
  // Most angles and modes never change, and this is quicker than a fit.
  if (samples.size() > 2 && std::ranges::count(samples, fitter.start) == std::ssize(samples))
    fitter.samples = samples.first(2);
  for (std::size_t guess = samples.size(); fitter.samples.size() > 1;) {
    const CubicPiece piece = fitter.longest(guess);
    fitter.samples = fitter.samples.subspan(piece.span);
    fitter.start += piece.rise;
    guess = piece.span;
    out.spans.add_count(fitter.samples.size() == 1 ? 0 : piece.span);
    out.rises.add_signed(static_cast<std::int64_t>(piece.rise));
    out.bows.add_signed(static_cast<std::int64_t>(piece.bow));
    out.twists.add_signed(static_cast<std::int64_t>(piece.twist));
  }
}

}  // namespace sortie::page
