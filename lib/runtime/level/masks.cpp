#include "runtime/level/masks.hpp"

namespace sortie::level {

int neighbour_mask(MaskKind kind, int neighbours) {
  int mask = 0;
  for (int side = 0; side < 4; ++side) {
    const auto has = [=](int step) { return (neighbours >> ((2 * side + step) % 8) & 1) != 0; };
    if (!has(0)) continue;
    mask |= 1 << (kind == MaskKind::edge ? side : 2 * side);
    if (kind == MaskKind::blob && has(1) && has(2)) mask |= 2 << (2 * side);
  }
  return mask;
}

bool is_mask(MaskKind kind, int mask) {
  if (kind == MaskKind::blob) return mask == neighbour_mask(kind, mask);
  return mask < 16 && mask >= (kind == MaskKind::dual ? 1 : 0);
}

}  // namespace sortie::level
