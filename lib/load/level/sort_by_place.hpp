#pragma once

#include <algorithm>
#include <bit>
#include <numeric>
#include <vector>

#include "os/platform.hpp"
#include "runtime/level/cell.hpp"

namespace sortie::level {

/// Sorts things by their member `at`, in linear time. Those at one place keep their order.
template <class Placed>
void sort_by_place(std::vector<Placed>& things) {
  if (std::is_sorted(things.begin(), things.end(), kByPlace)) return;
  CellBox box{things.front().at, things.front().at};
  for (const Placed& thing : things) box = box.with(thing.at);

  // One counting pass for each digit of a coordinate's distance from the least.
  constexpr int kDigitBits = 11;
  std::vector<Placed> spare;
  spare.reserve(things.size());
  os::will_fill(spare.data(), things.size() * sizeof(Placed));
  spare.resize(things.size());
  for (const auto axis : {&Point::x, &Point::y}) {
    const std::int64_t min = box.min.*axis;
    const int bits = std::bit_width(static_cast<std::uint64_t>(box.max.*axis - min));
    for (int shift = 0; shift < bits; shift += kDigitBits) {
      const auto digit = [=](const Placed& thing) {
        return ((thing.at.*axis - min) >> shift) & ((1 << kDigitBits) - 1);
      };
      std::vector<std::size_t> starts((1 << kDigitBits) + 1);
      for (const Placed& thing : things) ++starts[digit(thing) + 1];
      std::partial_sum(starts.begin(), starts.end(), starts.begin());
      for (const Placed& thing : things) spare[starts[digit(thing)]++] = thing;
      things.swap(spare);
    }
  }
}

}  // namespace sortie::level
