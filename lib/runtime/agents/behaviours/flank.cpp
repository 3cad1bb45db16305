#include <fmt/core.h>

#include <array>

#include "load/scene/codes.hpp"
#include "runtime/agents/behaviours/forces.hpp"

namespace sortie::scene {

namespace {

enum class Side { automatic, clockwise, counter_clockwise };
constexpr std::array<std::string_view, 3> kSideNames{"auto", "clockwise", "counter_clockwise"};
constexpr double kTiny = 0.001;

double between(double from, double to, double share) { return from + (to - from) * share; }

/// Vectors are floats and numbers doubles, as in GDScript. Its memory holds the lock, the intent,
/// the side, and the ticks left until the next draw.
struct Flank final : Behaviour {
  explicit Flank(const NodeFields& fields)
      : desired(fields.number("desired_distance")),
        damp(fields.number("close_range_flank_damp")),
        min_engage(fields.number("min_engage_distance")),
        max_engage(fields.number("max_engage_distance")),
        attack_range(fields.number("attack_range")),
        bias(fields.number("auto_side_bias")),
        intensity(fields.real("flank_intensity")),
        smoothness(fields.real("target_lock_smoothness")),
        hold(static_cast<std::int32_t>(fields["auto_side_hold"].integer())),
        side(fields["flank_side"].choice(kSideNames, Side::automatic)) {}

  [[nodiscard]] Vec2 steer(const Situation& now) const override {
    const float distance = length(to_target(now));
    Vec2 intent;
    if (distance >= kTiny) {
      const Vec2 lock = normalized(eased_lock(now.memory, to_target(now) / distance));
      const Vec2 wanted = wish({this, &now.memory, &now.random}, lock, distance);
      if (length(wanted) >= kTiny) intent = normalized(wanted);
    }
    now.memory.second = intent;
    return intent;
  }

  static void steer_together(std::span<const Errand> errands, Arrows& arrows) {
    const auto flank_of = [&](std::size_t i) {
      return static_cast<const Flank*>(errands[i].behaviour);
    };
    arrows.normalize(errands.size());
    const std::array distances = arrows.size;

    for (std::size_t i = 0; i < errands.size(); ++i) {
      arrows.set(i, flank_of(i)->eased_lock(*errands[i].memory, arrows[i]));
    }
    arrows.normalize(errands.size());

    for (std::size_t i = 0; i < errands.size(); ++i) {
      arrows.set(i, distances[i] < kTiny ? Vec2{}
                                         : flank_of(i)->wish(errands[i], arrows[i], distances[i]));
    }
    arrows.normalize(errands.size());

    for (std::size_t i = 0; i < errands.size(); ++i) {
      if (arrows.size[i] < kTiny) arrows.set(i, {});
      errands[i].memory->second = arrows[i];
    }
  }

  [[nodiscard]] Vec2 eased_lock(const Memory& memory, Vec2 toward) const {
    const Vec2 lock = memory.number == 0 ? Vec2{1, 0} : memory.first;
    return lock + (toward - lock) * smoothness;
  }

  [[nodiscard]] Vec2 wish(const Errand& errand, Vec2 lock, double distance) const {
    errand.memory->first = lock;
    errand.memory->number = 1;
    const Vec2 aside = Vec2{lock.y, -lock.x} * (is_clockwise(errand) ? intensity : -intensity);
    return lock * static_cast<float>(forward_share(distance)) +
           aside * static_cast<float>(side_share(distance));
  }

  [[nodiscard]] bool is_clockwise(const Errand& errand) const {
    if (side != Side::automatic) return side == Side::clockwise;
    Memory& memory = *errand.memory;
    memory.count = std::min(memory.count, hold) - 1;
    if (memory.count <= 0) {
      memory.flag = errand.random->unit() < bias;
      memory.count = hold;
    }
    return memory.flag;
  }

  [[nodiscard]] double forward_share(double distance) const {
    if (distance > max_engage) return 1;
    if (distance < min_engage) return between(-0.2, 0.2, distance / std::max(min_engage, kTiny));
    return std::clamp((distance - desired) / std::max(desired, kTiny), -0.3, 1.0);
  }

  [[nodiscard]] double side_share(double distance) const {
    if (distance > max_engage) return 0.3;
    if (distance < attack_range) return between(1.2, 1, distance / attack_range);
    if (distance < desired) return between(1 - damp, 1, distance / std::max(desired, kTiny));
    return 1;
  }

  /// Round a target at rest, the pull inward balances the lag of the lock and the drift of a
  /// straight step off the circle, both of which grow with the angle that it covers in a tick.
  [[nodiscard]] double orbit(double step) const {
    const double lag = (1 - smoothness) / double{smoothness} + 0.5;
    return desired / 2 + std::sqrt(desired * desired / 4 + desired * intensity * step * lag);
  }

  double desired, damp, min_engage, max_engage, attack_range, bias;
  float intensity, smoothness;
  std::int32_t hold;
  Side side;
};

void check_oddities(const Reading& reading, const Flank& flank) {
  if (flank.side == Side::automatic && flank.hold == 1 && flank.intensity > 0 &&
      std::abs(flank.bias - 0.5) <= 0.05) {
    reading.report(code::kFlankJitter, "flank_side",
                   "the side is drawn evenly on every tick, so the flanker never circles",
                   R"(set "flank_side": "clockwise", or "auto_side_hold": 60)");
  }
  if (flank.smoothness == 0) {
    reading.report(code::kFlankFrozenLock, "target_lock_smoothness",
                   "at smoothness 0 the flanker's aim stays along +x");
  }
  if (flank.min_engage > flank.max_engage) {
    reading.report(
        code::kMinAboveMax,
        reading.fields.given("min_engage_distance") ? "min_engage_distance" : "max_engage_distance",
        fmt::format("min_engage_distance {:g} is above max_engage_distance {:g}", flank.min_engage,
                    flank.max_engage));
  } else if (reading.first_distance && *reading.first_distance < flank.min_engage &&
             flank.desired > flank.min_engage) {
    reading.report(
        code::kFlankStartsInside, "target",
        fmt::format("the flanker starts {:.1f} px from its target, and may never get out",
                    *reading.first_distance),
        fmt::format("min_engage_distance is {:g}", flank.min_engage));
  }
}

}  // namespace

void load_flank(const Reading& reading, Component& component) {
  const auto flank = std::make_shared<Flank>(reading.fields);
  check_oddities(reading, *flank);
  if (flank->side != Side::automatic && flank->smoothness > 0) {
    component.orbit = {flank->desired, flank->orbit(reading.traits.move_speed * reading.model.dt)};
  }
  component.has_memory = true;
  component.behaviour = flank;
  component.steer_together = Flank::steer_together;
  component.mark = [](const Body& body, const Memory& memory, std::vector<Mark>& marks) {
    if (memory.number == 0) return;
    marks.push_back({Mark::Type::lock, widen(body.position), widen(memory.first)});
    marks.push_back({Mark::Type::intent, widen(body.position), widen(memory.second)});
  };
}

}  // namespace sortie::scene
