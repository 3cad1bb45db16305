#pragma once

#include <span>

#include "render/page/column.hpp"

namespace sortie::page {

/// Curves made of cubic pieces, each of which starts where the one before it ends. With `u` going
/// from 0 to 1 over its span of ticks, a piece adds this to its start:
///
///     rise * u + 4 * u * (1 - u) * (bow + 2 * twist * (1 - 2 * u))
///
/// All are whole numbers. Each has a column of its own, since like numbers deflate better together.
struct CurveColumns {
  Column starts;  ///< One for each curve.
  Column spans;   ///< This and the rest have one for each piece. 0 reaches to the curve's end.
  Column rises, bows, twists;
};

/// Adds a curve that is within `tolerance` of each sample. There is at least one sample, and none
/// is past 2^46. A tolerance below a half is only for whole numbers.
void add_curve(std::span<const double> samples, double tolerance, CurveColumns& out);

}  // namespace sortie::page
