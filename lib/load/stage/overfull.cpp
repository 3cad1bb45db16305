// Refuses a stage that is certain to pass the limit on live bullets, before it is played.
#include <algorithm>
#include <map>

#include "formats/source/text.hpp"
#include "load/failures.hpp"
#include "load/stage/load.hpp"
#include "runtime/stage/world.hpp"

namespace sortie::stage {
namespace {

/// From a point to the nearest place where a bullet goes.
double room_round(Vec2d origin, const Field& field) {
  const Vec2d before = origin - field.kept().min;
  const Vec2d after = field.kept().max - origin;
  return std::min({before.x, before.y, after.x, after.y});
}

/// No bullet is further from its gun after this many moves. A bounce takes it no further.
double max_reach(const Gun& gun, std::int64_t ticks) {
  const auto moves = static_cast<double>(ticks);
  if (gun.friction > 1 && !gun.max_speed) return std::numeric_limits<double>::infinity();
  const double speed =
      std::max({std::abs(gun.speed) + gun.speed_spread +
                    std::abs(gun.speed_step) * static_cast<double>(gun.burst_shots - 1) +
                    std::abs(gun.layer_step) * static_cast<double>(gun.speed_layers - 1),
                gun.min_speed.value_or(0), -gun.max_speed.value_or(0),
                gun.friction > 1 ? std::max(*gun.max_speed, -gun.min_speed.value_or(-1e18)) : 0});
  return std::abs(gun.muzzle_distance) +
         std::abs(gun.bullet_gap) * static_cast<double>(gun.lane_bullets - 1) / 2 +
         length(gun.origin_spread) +
         moves * (speed + (std::abs(gun.acceleration) + length(gun.gravity)) * (moves + 1) / 2);
}

/// The ticks for which every bullet is sure to stay, at most `ticks`.
std::int64_t min_lifetime(const Gun& gun, double room, std::int64_t ticks) {
  if (gun.attached || gun.formulas || gun.orbits()) return 0;
  if (gun.lifetime > 0) ticks = std::min(ticks, gun.lifetime);
  std::int64_t sure = 0;
  while (sure < ticks) {
    const std::int64_t tried = (sure + ticks + 1) / 2;
    if (max_reach(gun, tried - 1) < room) {
      sure = tried;
    } else {
      ticks = tried - 1;
    }
  }
  return sure;
}

/// Counts the bullets that are sure to be in flight, children and all.
class SureBullets {
 public:
  explicit SureBullets(const Model& model) : model_(model) {}

  /// Those that are due end, and fire their children.
  void advance_to(std::int64_t tick) {
    tick_ = tick;
    if (const auto left = leaving_.extract(tick)) in_flight_ -= left.mapped();
    const auto due = children_.extract(tick);
    if (!due) return;
    for (const auto& [gun, shots] : due.mapped()) fire(gun, shots);
  }

  struct Shots {
    std::uint32_t mount = 0;
    std::int64_t count = 0;
    double room = 0;  ///< The least round any of them.
  };

  /// Throws the `Failure` that the run would come to.
  void fire(std::uint32_t index, Shots shots) {
    const Gun& gun = model_.guns[index];
    if (gun.formulas) return;
    const std::int64_t bullets = gun.fires() ? shots.count * gun.bullets_a_shot() : 0;
    const std::int64_t stay = min_lifetime(gun, shots.room, model_.ticks);
    if (in_flight_ + (stay > 0 ? bullets : gun.bullets_a_shot()) > limits::kLiveThings) {
      Failure failure = overfull(gun, in_flight_, bullets);
      failure.tick = tick_;
      failure.subject = chain_of_guns(model_, shots.mount, index);
      abandon_step(failure);
    }
    if (stay == 0 || bullets == 0) return;
    in_flight_ += bullets;
    leaving_[tick_ + stay] += bullets;
    if (gun.child == kNone || stay < gun.lifetime) return;
    const Shots next{shots.mount, bullets, shots.room - max_reach(gun, gun.lifetime)};
    const auto [waiting, is_new] = children_[tick_ + stay].try_emplace(gun.child, next);
    if (!is_new)
      waiting->second = {next.mount, waiting->second.count + next.count,
                         std::min(waiting->second.room, next.room)};
  }

  void clear() {
    leaving_.clear();
    children_.clear();
    in_flight_ = 0;
  }

 private:
  const Model& model_;
  std::int64_t tick_ = 0;
  std::int64_t in_flight_ = 0;
  /// By the first tick at which they may have gone.
  std::map<std::int64_t, std::int64_t> leaving_;
  std::map<std::int64_t, std::map<std::uint32_t, Shots>> children_;  ///< By tick, and by gun.
};

/// No rehearsal can count more. Every gun is taken to fire at once, from the middle of the field.
double max_bullets_sure_to_stay(const Model& model) {
  const bool hurried =
      std::any_of(model.entries.begin(), model.entries.end(),
                  [](const Entry& entry) { return entry.no_interval; }) ||
      std::any_of(model.events.begin(), model.events.end(),
                  [](const QueueEvent& event) { return event.no_interval == true; });
  const Vec2d middle = model.field.min + model.field.size / 2;
  std::vector<double> of_gun(model.guns.size());
  for (std::size_t index = 0; index < of_gun.size(); ++index) {
    const Gun& gun = model.guns[index];
    if (gun.pattern || !gun.fires()) continue;
    const std::int64_t ticks = min_lifetime(gun, room_round(middle, model.field), model.ticks);
    const std::int64_t shots = std::min(ticks, (ticks / gun.cycle(hurried) + 1) * gun.burst_shots);
    of_gun[index] = gun.child != kNone ? 2.0 * limits::kLiveThings
                                       : static_cast<double>(shots * gun.bullets_a_shot());
  }
  double sum = 0;
  for (const Mount& mount : model.mounts) sum += of_gun[mount.gun];
  return sum;
}

}  // namespace

// Enemies' bullets change nothing else, so a rehearsal that makes none fires as the run will.
void refuse_overfull(const std::shared_ptr<const Model>& model, const Files& files) {
  if (max_bullets_sure_to_stay(*model) <= limits::kLiveThings) return;
  World rehearsal(model, {.dry_fire = true});
  SureBullets sure(*model);
  while (rehearsal.tick() < model->ticks) {
    require_ok(rehearsal.step(), rehearsal, files);
    try {
      sure.advance_to(rehearsal.tick());
      for (const StepEvent& event : rehearsal.events()) {
        if (event.type == StepEvent::Type::phase_ended &&
            model->phases[event.source].clears_bullets)
          sure.clear();
        if (event.type != StepEvent::Type::fired || event.subject == kPlayerEntry ||
            model->guns[event.gun].pattern)
          continue;
        sure.fire(event.gun, {event.source, 1, room_round(event.position, model->field)});
      }
    } catch (const Failure& failure) {
      throw Error(diagnose(failure, files));
    }
  }
}

}  // namespace sortie::stage
