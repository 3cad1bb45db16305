#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "runtime/math/expression.hpp"
#include "runtime/support/place.hpp"
#include "runtime/support/status.hpp"
#include "sortie/core/vec2.hpp"

// The expressions of guns and events that cannot be worked out at load.
namespace sortie::stage {

/// When an expression is worked out.
enum class Timing : std::uint8_t { load, shot, bullet, flight };

/// What a gun's formula can read: its names, the fields that may vary, and then its draws.
enum class Slot : std::uint8_t {
  t,
  burst,
  shot,
  bearing,
  facing,
  x,
  y,
  lane,
  index,
  layer,
  age,
  // As the members of `Gun`.
  burst_shots,
  shot_interval,
  burst_interval,
  lanes,
  lane_bullets,
  speed_layers,
  angle_spread,
  angle,
  lane_angle,
  bullet_angle,
  bullet_gap,
  muzzle_distance,
  speed_step,
  layer_step,
  speed_spread,
  own_angle,
  speed,
  // A flight reads these.
  bounces,
  lifetime,
  warn_ticks,
  acceleration,
  turn_speed,
  homing_speed,
  orbit_speed,
  friction,
  min_speed,
  max_speed,
  gravity_x,
  gravity_y,
  first_draw
};

inline constexpr std::size_t kMaxDraws = 32;  ///< Calls of `rand`, in one gun or one event's field.
inline constexpr std::size_t kSlots = static_cast<std::size_t>(Slot::first_draw) + kMaxDraws;

/// One field's expression. Its value is in the file's units.
struct Formula {
  std::vector<Term> terms;
  std::string field, text;  ///< As the file has them.
  Place where;
  double min = 0, max = 0;
  double scale = 1;  ///< From the file's units to the model's.
  Slot slot = Slot::t;
  Timing timing = Timing::load;
  std::uint8_t first_draw = static_cast<std::uint8_t>(Slot::first_draw);  ///< A slot.
  std::uint8_t draws = 0;
  bool draws_for_each_bullet = false;

  /// What is wrong with a value that is NaN, or outside `min` and `max`.
  [[nodiscard]] Failure failure_of(double value) const;
};

/// All of one gun's.
struct Formulas {
  std::vector<Formula> all;  ///< Each after those that it reads.
  /// For each slot, its place in `all` counted from 1, or 0.
  std::array<std::uint8_t, kSlots> number_of{};
  /// What a volley keeps for its flight: once, and for each of its bullets.
  std::vector<Slot> kept_once, kept_for_each;
  bool shapes_flight = false;
  bool names_bearing = false;
  bool draws = false;
  /// From a place in the model to one in the file. They differ for a row that plays alone.
  Vec2d place_scale{1, 1};
  Vec2d place_origin;

  [[nodiscard]] const Formula* of(Slot slot) const {
    const std::uint8_t number = number_of[static_cast<std::size_t>(slot)];
    return number == 0 ? nullptr : &all[number - 1];
  }
};

/// The value of each slot, for the shot or the volley in hand.
class Worksheet {
 public:
  Numbers& operator[](Slot slot) { return values_[static_cast<std::size_t>(slot)]; }

  /// Gives `slot` a value for each of `count` bullets, for the caller to fill in.
  double* column(Slot slot, std::uint32_t count) {
    std::vector<double>& cells = columns_[static_cast<std::size_t>(slot)];
    if (cells.size() < count) cells.resize(count);
    (*this)[slot] = {1, cells.data()};
    return cells.data();
  }

  /// Fills the formula's slot. False if some value is out of its range.
  bool work_out(const Formula& formula, std::uint32_t count) {
    double* const out = column(formula.slot, count);
    const Numbers result = evaluator_.evaluate(formula.terms, values_.data(), count, out);
    (*this)[formula.slot] = result;
    return are_within(result, count, formula.min, formula.max);
  }

  /// A field's value in the model's units: `plain`, unless it has a formula.
  Numbers field(const Formulas* formulas, Slot slot, double plain) {
    const Formula* formula = formulas == nullptr ? nullptr : formulas->of(slot);
    if (formula == nullptr) return {plain};
    return {(*this)[slot].all * formula->scale, (*this)[slot].each};
  }

  /// The unit vectors of `count` angles. They last until the next call.
  std::array<Numbers, 2> units_at(Numbers degrees, std::uint32_t count);

 private:
  Evaluator evaluator_;
  std::array<Numbers, kSlots> values_;
  std::array<std::vector<double>, kSlots> columns_;
  std::vector<double> units_;
};

}  // namespace sortie::stage
