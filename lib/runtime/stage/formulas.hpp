#pragma once

#include <array>
#include <bit>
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

/// What a gun's formula can read: its names, the fields that may vary, its draws, and then the
/// file's variables.
enum class Slot : std::uint8_t {
  t,
  burst,
  shot,
  bearing,
  facing,
  x,
  y,
  vx,
  vy,
  player_x,
  player_y,
  distance,
  lane,
  index,
  layer,
  age,
  bullet_x,
  bullet_y,
  bullet_distance,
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
  until,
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
inline constexpr std::size_t kMaxVariables = 64;  ///< Names, in one file.
inline constexpr std::size_t kFirstVariable =
    static_cast<std::size_t>(Slot::first_draw) + kMaxDraws;
inline constexpr std::size_t kSlots = kFirstVariable + kMaxVariables;

/// A bit for each of `Model::variables`.
using VariableSet = std::uint64_t;

inline Slot slot_of_variable(std::size_t variable) {
  return static_cast<Slot>(kFirstVariable + variable);
}

/// Calls `visit(place in Model::variables)` for each.
template <class Visit>
void each_variable(VariableSet variables, Visit visit) {
  for (; variables != 0; variables &= variables - 1) visit(std::countr_zero(variables));
}

/// One field's expression, or one assignment to a variable. Its value is in the file's units.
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
  bool names_player = false;  ///< Its place, by any name.
  VariableSet reads = 0;

  [[nodiscard]] bool assigns() const { return slot >= slot_of_variable(0); }
  /// The variable that it `assigns`.
  [[nodiscard]] std::size_t variable() const {
    return static_cast<std::size_t>(slot) - kFirstVariable;
  }

  /// What is wrong with a value that is NaN, or outside `min` and `max`.
  [[nodiscard]] Failure failure_of(double value) const;
};

/// All of one gun's.
struct Formulas {
  std::vector<Formula> all;  ///< Each after those that it reads.
  /// For each field's slot, its place in `all` counted from 1, or 0.
  std::array<std::uint16_t, kFirstVariable> number_of{};
  /// What a volley keeps for its flight: once, and for each of its bullets.
  std::vector<Slot> kept_once, kept_for_each;
  bool shapes_flight = false;
  bool names_bearing = false;
  bool names_player = false;
  bool names_bullet_place = false;
  bool draws = false;
  VariableSet reads = 0;
  /// The variables that are set once a shot, once a bullet, and in every step.
  VariableSet set_by_shot = 0, set_by_bullet = 0, set_by_flight = 0;
  VariableSet carried = 0;  ///< Those that a bullet keeps for its child and trail guns.
  // A row that plays alone is put in a model of pixels and ticks, so it keeps its file's own units.
  double ticks_a_unit = 1;  ///< In the file's unit of time.
  /// From a place in the model to one in the file.
  Vec2d place_scale{1, 1};
  Vec2d place_origin;

  [[nodiscard]] Vec2d in_file(Vec2d place) const {
    return {place_origin.x + place.x * place_scale.x, place_origin.y + place.y * place_scale.y};
  }
  /// All that a shot takes from its gunner or its parent bullet.
  [[nodiscard]] VariableSet variables() const { return reads | set_by_flight | carried; }
  [[nodiscard]] const Formula* of(Slot slot) const {
    const std::uint16_t number = number_of[static_cast<std::size_t>(slot)];
    return number == 0 ? nullptr : &all[number - 1];
  }
};

/// The value of each slot, for the shot or the volley in hand.
class Worksheet {
 public:
  Numbers& operator[](Slot slot) { return values_[static_cast<std::size_t>(slot)]; }

  /// Gives `slot` a value for each of `count` bullets, for the caller to fill in.
  double* column(Slot slot, std::uint32_t count) {
    double* const cells = cells_of(slot, count);
    (*this)[slot] = {1, cells};
    return cells;
  }

  /// Fills the formula's slot. False if some value is out of its range.
  bool work_out(const Formula& formula, std::uint32_t count) {
    double* const out = cells_of(formula.slot, count);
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
  double* cells_of(Slot slot, std::uint32_t count) {
    std::vector<double>& cells = columns_[static_cast<std::size_t>(slot)];
    if (cells.size() < count) cells.resize(count);
    return cells.data();
  }

  Evaluator evaluator_;
  std::array<Numbers, kSlots> values_;
  std::array<std::vector<double>, kSlots> columns_;
  std::vector<double> units_;
};

}  // namespace sortie::stage
