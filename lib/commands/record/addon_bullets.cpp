#include "commands/record/addon_bullets.hpp"

#include <fmt/core.h>

#include <cstring>

#include "formats/source/text.hpp"
#include "runtime/math/trig.hpp"

namespace sortie::record {
namespace {

/// Takes `count` items from the front of `bytes`, which has that many.
template <class Item>
std::vector<Item> take_items(std::string_view& bytes, std::size_t count) {
  std::vector<Item> items(count);
  if (count > 0) std::memcpy(items.data(), bytes.data(), count * sizeof(Item));
  bytes.remove_prefix(count * sizeof(Item));
  return items;
}

}  // namespace

bool BulletReader::read(std::string_view bytes) {
  constexpr std::size_t kRowBytes = 2 * sizeof(std::uint64_t) + sizeof(Vec2) + sizeof(float);
  if (bytes.size() < sizeof(std::uint32_t)) return false;
  const std::size_t text_size = take_items<std::uint32_t>(bytes, 1).front();
  if (text_size == 0 || bytes.size() < text_size + 3 * sizeof(Vec2)) return false;
  const std::vector<std::string_view> names = split(bytes.substr(0, text_size), '\n');
  bytes.remove_prefix(text_size);
  const auto axes = take_items<Vec2>(bytes, 3);
  if (bytes.size() % kRowBytes != 0) return false;
  const std::size_t count = bytes.size() / kRowBytes;
  const auto ids = take_items<std::uint64_t>(bytes, count);
  const auto kinds = take_items<std::uint64_t>(bytes, count);
  const auto positions = take_items<Vec2>(bytes, count);
  const auto radians = take_items<float>(bytes, count);

  const auto along_axes = [&](Vec2d point) {
    return widen(axes[0]) * point.x + widen(axes[1]) * point.y;
  };
  const Numbers& known = last_tick_[std::string(names.front())];
  Numbers& numbers = this_tick_[std::string(names.front())];
  numbers.reserve(count);
  for (std::size_t row = 0; row < count; ++row) {
    if (kinds[row] >= names.size() - 1) return false;
    std::uint32_t& number = numbers[ids[row]];
    if (const auto found = known.find(ids[row]); found != known.end()) {
      number = found->second;
    } else {
      const std::string stem = fmt::format("{}/{}", names.front(), names[kinds[row] + 1]);
      number = trace_.number_of(fmt::format("{}#{}", stem, ++fired_[stem]));
    }
    const Vec2d way = along_axes(unit_at_degrees(to_degrees(static_cast<double>(radians[row]))));
    samples_.push_back({.id = number,
                        .position = narrow(widen(axes[2]) + along_axes(widen(positions[row]))),
                        .rotation = static_cast<float>(degrees_of(way))});
  }
  return true;
}

void BulletReader::end_tick(std::vector<Sample>& samples) {
  samples.insert(samples.end(), samples_.begin(), samples_.end());
  samples_.clear();
  last_tick_.swap(this_tick_);
  this_tick_.clear();
}

}  // namespace sortie::record
