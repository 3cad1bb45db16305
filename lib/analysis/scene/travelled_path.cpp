#include "analysis/scene/travelled_path.hpp"

#include <algorithm>
#include <cmath>

namespace sortie::scene {
namespace {

/// Think of the plane as tiled with copies of the bounds, every other one mirrored if they bounce.
/// This carries `point` from the tile that holds `inside` into the bounds themselves.
Vec2d folded(const Bounds& bounds, Vec2d point, Vec2d inside) {
  const auto fold = [&](double value, double within, double size) {
    const double tile = std::floor(within / size);
    const bool is_mirrored = bounds.mode == Bounds::Mode::bounce && std::fmod(tile, 2) != 0;
    return is_mirrored ? (tile + 1) * size - value : value - tile * size;
  };
  return {fold(point.x, inside.x, bounds.size.x), fold(point.y, inside.y, bounds.size.y)};
}

}  // namespace

std::vector<PathLeg> travelled_path(const Model& model, Vec2 last, const Body& body) {
  const Vec2d to = widen(body.position);
  const Vec2d move = widen(body.velocity) * double{model.dt};
  const auto is_about = [&](Vec2d a, Vec2d b) {
    return length(a - b) <= (length(a) + length(move)) * 1e-6;
  };
  if (is_about(to - move, widen(last))) return {{widen(last), to}};
  if (!model.bounds || model.bounds->mode == Bounds::Mode::clamp) return {{to - move, to}};

  const Bounds& bounds = *model.bounds;
  const Vec2d end = widen(last) + move;
  const bool began_at_last = std::isfinite(last.x) && length(folded(bounds, end, end) - to) <=
                                                          (length(end) + length(move)) * 1e-6;
  const Vec2d from = began_at_last ? widen(last) : to - move;
  // A move round the world hundreds of times has met any wall that it ever will.
  constexpr int kMaxEdges = 256;
  std::vector<double> shares{0, 1};
  for (double Vec2d::*const axis : {&Vec2d::x, &Vec2d::y}) {
    const double size = widen(bounds.size).*axis;
    const double way = std::copysign(1.0, move.*axis);
    for (int edge = 0; edge < kMaxEdges && move.*axis != 0; ++edge) {
      const double share =
          ((std::floor(way * (from.*axis) / size) + 1 + edge) * size * way - from.*axis) /
          move.*axis;
      if (share >= 1) break;
      shares.push_back(share);
    }
  }
  std::sort(shares.begin(), shares.end());
  std::vector<PathLeg> legs;
  for (std::size_t i = 1; i < shares.size(); ++i) {
    const Vec2d middle = from + move * ((shares[i - 1] + shares[i]) / 2);
    legs.push_back({folded(bounds, from + move * shares[i - 1], middle),
                    folded(bounds, from + move * shares[i], middle),
                    bounds.mode == Bounds::Mode::bounce && i + 1 < shares.size()});
  }
  return legs;
}

}  // namespace sortie::scene
