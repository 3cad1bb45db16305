#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <new>
#include <optional>
#include <vector>

#include "runtime/math/box.hpp"
#include "sortie/core/vec2.hpp"

namespace sortie::stage {

/// What a bullet carries that moving it does not need.
struct BulletTag {
  std::uint64_t born = 0;         ///< The bullet's place among all things, in order of creation.
  std::uint64_t number : 40 = 0;  ///< The count among the mount's bullets, from 1.
  std::uint64_t gun : 24 = 0;     ///< The mount's gun, or a child or trail gun of that.
  double heading = 0;             ///< Degrees, unwrapped. With a flight, see `Side::heading`.
  std::uint32_t mount = 0;
  bool depends_on_player = false;
  bool scripted = false;
  /// Spent: a bullet hits once, and a laser once until the player leaves it.
  bool has_hit : 1 = false;
  bool has_grazed : 1 = false;
  bool has_flight = false;
};
static_assert(sizeof(BulletTag) == 32, "dodge copies every bullet thousands of times");

/// Where moving bullets need a closer look: beyond a box, or passing near a point.
struct NearQuery {
  Vec2d min;
  Vec2d max;
  Vec2d point;
  double reach = -std::numeric_limits<double>::infinity();

  [[nodiscard]] bool is_near(Vec2d position, Vec2d velocity) const {
    return std::abs(position.x - point.x) <= std::abs(velocity.x) + reach &&
           std::abs(position.y - point.y) <= std::abs(velocity.y) + reach;
  }
};

/// Starts a column on a cache line, so that no vector load straddles two.
template <class T>
struct LineAligned {
  using value_type = T;
  static constexpr std::align_val_t kLine{64};

  LineAligned() = default;
  template <class Other>
  explicit LineAligned(LineAligned<Other> /*other*/) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), kLine));
  }
  void deallocate(T* cells, std::size_t /*count*/) { ::operator delete(cells, kLine); }
  friend bool operator==(LineAligned, LineAligned) = default;
};

using Column = std::vector<double, LineAligned<double>>;

/// One side's bullets, a row each, in order of birth.
///
/// A removed bullet keeps its row until `compact`. Its position is NaN meanwhile, which fails every
/// comparison, so the vector code needs no mask for it.
class Bullets {
 public:
  [[nodiscard]] std::uint32_t rows() const { return static_cast<std::uint32_t>(tags_.size()); }
  [[nodiscard]] std::int64_t live() const { return rows() - removed_; }
  [[nodiscard]] bool is_live(std::uint32_t row) const { return !std::isnan(x_[row]); }

  [[nodiscard]] Vec2d position(std::uint32_t row) const { return {x_[row], y_[row]}; }
  [[nodiscard]] Vec2d velocity(std::uint32_t row) const { return {vx_[row], vy_[row]}; }
  [[nodiscard]] Vec2d acceleration(std::uint32_t row) const {
    return row < ax_.size() ? Vec2d{ax_[row], ay_[row]} : Vec2d{};
  }
  [[nodiscard]] const BulletTag& tag(std::uint32_t row) const { return tags_[row]; }
  [[nodiscard]] BulletTag& tag(std::uint32_t row) { return tags_[row]; }

  /// The first row whose bullet was born no earlier than `born`; `rows()` if there is none.
  [[nodiscard]] std::uint32_t first_row_born_from(std::uint64_t born) const {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(tags_, born, {}, &BulletTag::born) -
                                      tags_.begin());
  }
  /// Nothing if that bullet has gone.
  [[nodiscard]] std::optional<std::uint32_t> live_row_of(std::uint64_t born) const {
    const std::uint32_t row = first_row_born_from(born);
    return row < rows() && tags_[row].born == born && is_live(row) ? std::optional(row)
                                                                   : std::nullopt;
  }

  void set_velocity(std::uint32_t row, Vec2d velocity) {
    vx_[row] = velocity.x;
    vy_[row] = velocity.y;
  }

  void set_position(std::uint32_t row, Vec2d position) {
    x_[row] = position.x;
    y_[row] = position.y;
  }
  /// The two columns, for vector code to fill.
  std::array<double*, 2> velocities() { return {vx_.data(), vy_.data()}; }

  [[gnu::always_inline]] BulletTag& add(Vec2d position, Vec2d velocity, const BulletTag& tag) {
    x_.push_back(position.x);
    y_.push_back(position.y);
    vx_.push_back(velocity.x);
    vy_.push_back(velocity.y);
    return tags_.emplace_back(tag);
  }

  /// Gives the newest bullet an acceleration.
  void accelerate_newest(Vec2d acceleration);

  void remove(std::uint32_t row) {
    x_[row] = y_[row] = std::numeric_limits<double>::quiet_NaN();
    ++removed_;
  }

  /// Moves the first `count` rows by one tick, and lists those that `query` picks out: each that
  /// ends beyond the box, and each whose move may have come within reach of the point.
  void advance(std::uint32_t count, const NearQuery& query, std::vector<std::uint32_t>& near);

  /// Lists the rows whose last move may have come within `reach` of `point`, along each axis.
  void list_near(Vec2d point, Vec2d reach, std::vector<std::uint32_t>& near) const;

  /// Whether enough rows are empty for `compact` to pay for itself.
  [[nodiscard]] bool is_sparse() const { return removed_ * 4 > rows(); }

  /// Closes the gaps. `kept` gets the earlier row of each bullet.
  void compact(std::vector<std::uint32_t>& kept);

 private:
  Column x_, y_, vx_, vy_;
  Column ax_, ay_;  ///< Accelerations, up to the last row that has one.
  std::vector<BulletTag> tags_;
  std::uint32_t removed_ = 0;
};

}  // namespace sortie::stage
