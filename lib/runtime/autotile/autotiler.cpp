#include "runtime/autotile/autotiler.hpp"

namespace sortie::tiles {

void Autotiler::place(Point cell) {
  if (solid_.insert(cell).second) refresh_round(cell);
}

void Autotiler::erase(Point cell) {
  if (solid_.erase(cell) > 0) refresh_round(cell);
}

Cells Autotiler::visual() const {
  Cells cells;
  cells.reserve(tiles_.size());
  for (const auto& [at, tile] : tiles_) cells.push_back({at, tile});
  return cells;
}

std::optional<int> Autotiler::mask_at(Point at) const {
  const auto solid_among = [&](std::span<const Point> steps) {
    int bits = 0;
    for (std::size_t i = 0; i < steps.size(); ++i)
      bits |= solid_.contains(at + steps[i]) ? 1 << i : 0;
    return bits;
  };
  const Grid grid = terrain_.layout->grid;
  if (grid == Grid::dual) {
    const int mask = solid_among(corners_of(offset_));
    return mask == 0 ? std::nullopt : std::optional(mask);
  }
  if (!solid_.contains(at)) return {};
  return neighbour_mask(grid, solid_among(kNeighbours));
}

void Autotiler::refresh_round(Point cell) {
  const auto refresh = [this](Point at) {
    const std::optional<int> mask = mask_at(at);
    if (!mask) {
      tiles_.erase(at);
      return;
    }
    const auto [found, fresh] = tiles_.try_emplace(at);
    if (!fresh && terrain_.table.suits(*mask, found->second)) return;
    const Variant& variant = terrain_.table.pick(*mask, at, seed_);
    found->second = {terrain_.source.value_or(0), variant.atlas, variant.alt};
  };
  if (terrain_.layout->grid == Grid::dual) {
    for (const Point corner : corners_of(offset_)) refresh(cell - corner);
    return;
  }
  refresh(cell);
  for (const Point step : kNeighbours) refresh(cell + step);
}

}  // namespace sortie::tiles
