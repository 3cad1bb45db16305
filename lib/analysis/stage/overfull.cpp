#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "analysis/stage/playback.hpp"
#include "formats/source/text.hpp"
#include "load/failures.hpp"
#include "load/stage/load.hpp"
#include "runtime/bullets/world.hpp"

namespace sortie::stage {
namespace {

/// The ticks for which every bullet is sure to stay, at most `ticks`.
std::int64_t min_lifetime(const Gun& gun, const Field& field, Vec2d origin, std::int64_t ticks) {
  const Vec2d before = origin - field.kept().min;
  const Vec2d after = field.kept().max - origin;
  const double room = std::min({before.x, before.y, after.x, after.y}) -
                      std::abs(gun.muzzle_distance) -
                      std::abs(gun.bullet_gap) * static_cast<double>(gun.lane_bullets - 1) / 2;
  const double speed = std::abs(gun.speed) + gun.speed_spread +
                       std::abs(gun.speed_step) * static_cast<double>(gun.burst_shots - 1);
  std::int64_t sure = 0;
  while (sure < ticks) {
    const std::int64_t tried = (sure + ticks + 1) / 2;
    const auto moves = static_cast<double>(tried - 1);
    if (moves * (speed + std::abs(gun.acceleration) * (moves + 1) / 2) < room) {
      sure = tried;
    } else {
      ticks = tried - 1;
    }
  }
  return sure;
}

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
    const std::int64_t ticks = min_lifetime(gun, model.field, middle, model.ticks);
    const std::int64_t shots = std::min(ticks, (ticks / gun.cycle(hurried) + 1) * gun.burst_shots);
    of_gun[index] = static_cast<double>(shots * gun.bullets_a_shot());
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
  std::map<std::int64_t, std::int64_t> leaving;  // By the first tick at which they may have gone.
  std::int64_t in_flight = 0;
  while (rehearsal.tick() < model->ticks) {
    require_ok(rehearsal.step(), rehearsal, files);
    const std::int64_t tick = rehearsal.tick();
    if (const auto left = leaving.extract(tick)) in_flight -= left.mapped();
    for (const StepEvent& shot : rehearsal.events()) {
      if (shot.type != StepEvent::Type::fired || shot.subject == kPlayerEntry) continue;
      const Gun& gun = model->gun_of(shot.source);
      if (gun.pattern) continue;
      const auto bullets = static_cast<std::int64_t>(shot.amount);
      if (in_flight + bullets > limits::kLiveThings) {
        Failure failure = overfull(gun, in_flight, bullets);
        failure.tick = tick;
        throw Error(diagnose(failure, files));
      }
      const std::int64_t stay = min_lifetime(gun, model->field, shot.position, model->ticks);
      if (stay == 0) continue;
      in_flight += bullets;
      leaving[tick + stay] += bullets;
    }
  }
}

}  // namespace sortie::stage
