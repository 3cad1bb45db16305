#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "runtime/math/box.hpp"

namespace sortie {

/// A bit for each small cell of the ground, which says whether any box touches it. It is small
/// enough to stay in the processor's cache, and shows at a glance that a place is empty.
class Occupancy {
 public:
  Occupancy() = default;
  /// What lies outside `area` shares the cells on its rim.
  Occupancy(const Box2d& area, double side)
      : origin_(area.min),
        cells_per_unit_(1 / side),
        last_((area.max - area.min) * cells_per_unit_),
        words_in_row_(static_cast<std::size_t>(last_.x) / kBits + 1),
        words_(words_in_row_ * (static_cast<std::size_t>(last_.y) + 1)) {}

  void add(const Box2d& box) {
    any_word(box, [&](std::size_t word, std::uint64_t bits) {
      words_[word] |= bits;
      return false;
    });
  }

  /// False only if `box` overlaps none of those that were added.
  [[nodiscard]] bool may_touch(const Box2d& box) const {
    return any_word(
        box, [&](std::size_t word, std::uint64_t bits) { return (words_[word] & bits) != 0; });
  }

 private:
  static constexpr std::uint32_t kBits = 64;

  /// Calls `test` with each word that holds cells of the box, and their bits, until it is true.
  template <class Test>
  bool any_word(const Box2d& box, Test test) const {
    const auto cell = [&](double offset, double last) {
      return static_cast<std::uint32_t>(std::min(last, std::max(0.0, offset * cells_per_unit_)));
    };
    const std::uint32_t left = cell(box.min.x - origin_.x, last_.x);
    const std::uint32_t right = cell(box.max.x - origin_.x, last_.x);
    const std::uint32_t top = cell(box.min.y - origin_.y, last_.y);
    const std::uint32_t bottom = cell(box.max.y - origin_.y, last_.y);
    for (std::uint32_t word = left / kBits; word <= right / kBits; ++word) {
      std::uint64_t bits = word == left / kBits ? UINT64_MAX << left % kBits : UINT64_MAX;
      if (word == right / kBits) bits &= UINT64_MAX >> (kBits - 1 - right % kBits);
      for (std::uint32_t y = top; y <= bottom; ++y) {
        if (test(y * words_in_row_ + word, bits)) return true;
      }
    }
    return false;
  }

  Vec2d origin_;
  double cells_per_unit_ = 0;
  Vec2d last_;  ///< The far corner of the area, in cells.
  std::size_t words_in_row_ = 0;
  std::vector<std::uint64_t> words_;
};

}  // namespace sortie
