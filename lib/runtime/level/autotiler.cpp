#include "runtime/level/autotiler.hpp"

#include <span>

namespace sortie::level {

void Autotiler::place(Point cell) {
  changed_.clear();
  if (solid_.insert(cell).second) refresh_round(cell);
}

void Autotiler::erase(Point cell) {
  changed_.clear();
  if (solid_.erase(cell) > 0) refresh_round(cell);
}

std::optional<int> Autotiler::mask_at(Point at) const {
  const auto solid_among = [&](std::span<const Point> steps) {
    int bits = 0;
    for (std::size_t i = 0; i < steps.size(); ++i)
      bits |= solid_.contains(at + steps[i]) ? 1 << i : 0;
    return bits;
  };
  if (kind_ == MaskKind::dual) {
    const int mask = solid_among(corners_of(offset_));
    return mask == 0 ? std::nullopt : std::optional(mask);
  }
  if (!solid_.contains(at)) return {};
  return neighbour_mask(kind_, solid_among(kNeighbours));
}

void Autotiler::refresh_round(Point cell) {
  const auto refresh = [this](Point at) {
    const std::optional<int> mask = mask_at(at);
    if (!mask) {
      if (tiles_.erase(at) > 0) changed_.push_back(at);
      return;
    }
    const auto [found, fresh] = tiles_.try_emplace(at);
    if (!fresh && table_.suits(*mask, found->second)) return;
    const Variant& variant = table_.pick(*mask, at, seed_);
    found->second = {0, variant.atlas, variant.alt};
    changed_.push_back(at);
  };
  if (kind_ == MaskKind::dual) {
    for (const Point corner : corners_of(offset_)) refresh(cell - corner);
    return;
  }
  refresh(cell);
  for (const Point step : kNeighbours) refresh(cell + step);
}

}  // namespace sortie::level
