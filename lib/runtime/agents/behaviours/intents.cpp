
#include <array>

#include "runtime/agents/behaviours/component_type.hpp"

namespace sortie::scene {

namespace {

enum class Side { automatic, clockwise, counter_clockwise };
constexpr double kTiny = 0.001;

double between(double from, double to, double share) { return from + (to - from) * share; }

/// Vectors are floats and numbers doubles, as in GDScript. Its memory holds the lock, the intent,
/// the side, and the ticks left until the next draw.
struct Flank final : Behaviour {
  explicit Flank(const ComponentFields& fields)
      : desired(fields.number("desired_distance")),
        damp(fields.number("close_range_flank_damp")),
        min_engage(fields.number("min_engage_distance")),
        max_engage(fields.number("max_engage_distance")),
        attack_range(fields.number("attack_range")),
        bias(fields.number("auto_side_bias")),
        intensity(fields.real("flank_intensity")),
        smoothness(fields.real("target_lock_smoothness")),
        hold(static_cast<std::int32_t>(fields.integer("auto_side_hold"))),
        side(static_cast<Side>(fields.choice("flank_side"))) {}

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

  static void steer_batch(std::span<const BatchItem> items, VectorBatch& vectors) {
    const auto flank_of = [&](std::size_t i) {
      return static_cast<const Flank*>(items[i].behaviour);
    };
    vectors.normalize(items.size());
    const std::array distances = vectors.size;

    for (std::size_t i = 0; i < items.size(); ++i) {
      vectors.set(i, flank_of(i)->eased_lock(*items[i].memory, vectors[i]));
    }
    vectors.normalize(items.size());

    for (std::size_t i = 0; i < items.size(); ++i) {
      vectors.set(
          i, distances[i] < kTiny ? Vec2{} : flank_of(i)->wish(items[i], vectors[i], distances[i]));
    }
    vectors.normalize(items.size());

    for (std::size_t i = 0; i < items.size(); ++i) {
      if (vectors.size[i] < kTiny) vectors.set(i, {});
      items[i].memory->second = vectors[i];
    }
  }

  [[nodiscard]] Vec2 eased_lock(const Memory& memory, Vec2 toward) const {
    const Vec2 lock = memory.number == 0 ? Vec2{1, 0} : memory.first;
    return lock + (toward - lock) * smoothness;
  }

  [[nodiscard]] Vec2 wish(const BatchItem& item, Vec2 lock, double distance) const {
    item.memory->first = lock;
    item.memory->number = 1;
    const Vec2 aside = Vec2{lock.y, -lock.x} * (is_clockwise(item) ? intensity : -intensity);
    return lock * static_cast<float>(forward_share(distance)) +
           aside * static_cast<float>(side_share(distance));
  }

  [[nodiscard]] bool is_clockwise(const BatchItem& item) const {
    if (side != Side::automatic) return side == Side::clockwise;
    Memory& memory = *item.memory;
    memory.count = std::min(memory.count, hold) - 1;
    if (memory.count <= 0) {
      memory.flag = item.random->unit() < bias;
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

void make_flank(const ComponentDef& def, Component& component) {
  const auto flank = std::make_shared<Flank>(def.fields);
  if (flank->side != Side::automatic && flank->smoothness > 0) {
    component.orbit = {flank->desired, flank->orbit(def.traits.move_speed * def.model.dt)};
  }
  component.has_memory = true;
  component.shakes = flank->side == Side::automatic && flank->hold == 1 && flank->intensity > 0 &&
                     std::abs(flank->bias - 0.5) <= 0.05;
  component.behaviour = flank;
  component.steer_batch = Flank::steer_batch;
  component.mark = [](const Body& body, const Memory& memory, std::vector<Mark>& marks) {
    if (memory.number == 0) return;
    marks.push_back({Mark::Type::lock, widen(body.position), widen(memory.first)});
    marks.push_back({Mark::Type::intent, widen(body.position), widen(memory.second)});
  };
}

void make_chase(const ComponentDef& def, Component& component) {
  if (!def.fields.has("stop_distance"))
    return always([](const Situation& now) { return normalized(to_target(now)); })(def, component);
  const float stop = def.fields.real("stop_distance");
  if (component.goal) component.goal->within = stop;
  component.stops_short = true;
  component.behaviour = steering_by([stop](const Situation& now) {
    const Vec2 at = now.self.position;
    const float left = length(to_target(now)) - stop;
    if (left <= (std::abs(at.x) + std::abs(at.y) + stop) * 2e-7F)
      return Vec2{};  // The rest is rounding.
    return normalized(to_target(now)) * std::min(1.0F, left / (now.traits.move_speed * now.dt));
  });
}

void make_navigate(const ComponentDef& def, Component& component) {
  if (component.goal) component.goal->within = def.fields.number("stop_distance");
  component.navigates = component.stops_short = component.has_memory = true;
  always([](const Situation& now) { return now.memory.second; })(def, component);
}

}  // namespace

std::vector<ComponentType> intent_types() {
  return {{"flank", Drive::intent, make_flank},
          {"chase", Drive::intent, heading_for_target(make_chase)},
          {"navigate", Drive::intent, heading_for_target(make_navigate)},
          {"retreat", Drive::intent,
           always([](const Situation& now) { return -normalized(to_target(now)); })}};
}

}  // namespace sortie::scene
