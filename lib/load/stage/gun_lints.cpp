// Mistakes in a gun's fields that its schema cannot see.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "load/scene/codes.hpp"
#include "load/stage/codes.hpp"
#include "load/stage/loading.hpp"

namespace sortie::stage {
namespace {

/// A game's struct also holds a gun's state as it runs. A value there, with none in the setting
/// that it is made from, was most likely meant as the setting.
void warn_of_state_fields(const Node& row, Diagnostics& diagnostics) {
  constexpr std::array<std::pair<const char*, const char*>, 2> kSettingOf{
      {{"bulletSpeed", "bulletSpeedDefault"}, {"direction", "shotAngle"}}};
  for (const auto& [state, setting] : kSettingOf) {
    if (row[state].number() == 0 || row[setting]) continue;
    diagnostics.report(code::kNoEffect, row[state].span(),
                       fmt::format("{} has no effect: the game works it out as it runs",
                                   row[state].key_as_written()),
                       fmt::format("did you mean {}?", setting));
  }
}

/// How many steps of `angle` make whole turns, if that is fewer than `count`.
std::optional<std::int64_t> steps_to_coincide(double angle, std::int64_t count) {
  // 51.4286 stands for a seventh of a turn.
  constexpr double kNear = 1e-3;
  if (count < 2) return std::nullopt;
  if (angle == 0) return 1;
  // Only neighbours, the ends, and the first whole turn are tried.
  const double turn = std::min(std::round(360 / std::abs(angle)), static_cast<double>(count));
  for (const std::int64_t steps : {std::int64_t{1}, static_cast<std::int64_t>(turn), count - 1}) {
    const double apart = std::abs(angle) * static_cast<double>(steps);
    if (steps < count && apart > 180 && std::abs(std::remainder(apart, 360)) < kNear) return steps;
  }
  return std::nullopt;
}

/// Whether a formula may send the bullets of one shot different ways.
bool may_part_bullets(const Gun& gun) {
  return gun.formulas && std::ranges::any_of(gun.formulas->all, [](const Formula& formula) {
           return formula.timing >= Timing::bullet ||
                  (formula.slot >= Slot::lanes && formula.slot <= Slot::speed_spread &&
                   formula.slot != Slot::angle);
         });
}

void warn_of_overlaps(const Node& row, const Gun& gun, Diagnostics& diagnostics) {
  if (gun.speed_spread != 0 || may_part_bullets(gun)) return;
  const Node& interval = row["shotWaysAngleInterval"];
  if (const auto steps = steps_to_coincide(gun.lane_angle, gun.lanes)) {
    diagnostics.report(code::kCoincidentLanes, (interval ? interval : row["shotWays"]).span(),
                       *steps == 1 ? fmt::format("all {} lanes point the same way", gun.lanes)
                                   : fmt::format("lanes 1 and {} point the same way", *steps + 1),
                       fmt::format("for a ring, shotWaysAngleInterval is {:.6g}",
                                   360 / static_cast<double>(gun.lanes)));
  }
  if (gun.lane_bullets > 1 && gun.bullet_angle == 0 && gun.bullet_gap == 0) {
    diagnostics.report(code::kCoincidentLanes, row["shotSimultaneousCount"].span(),
                       fmt::format("the {} bullets of a lane fly as one", gun.lane_bullets),
                       "set shotBulletAngleInterval or shotBulletPlaceInterval");
  } else if (const auto steps = steps_to_coincide(gun.bullet_angle, gun.lane_bullets);
             steps && gun.bullet_gap == 0) {
    diagnostics.report(code::kCoincidentLanes, row["shotBulletAngleInterval"].span(),
                       fmt::format("bullets 1 and {} of a lane fly as one", *steps + 1),
                       fmt::format("for a ring, shotBulletAngleInterval is {:.6g}",
                                   360 / static_cast<double>(gun.lane_bullets)));
  } else if (gun.lanes > 1 && gun.lane_bullets > 1 && gun.bullet_gap == 0 &&
             gun.muzzle_distance == 0 && gun.lane_angle != 0 &&
             !steps_to_coincide(gun.lane_angle, gun.lanes)) {
    // Neighbouring lanes overlap if a whole number of bullets' steps spans the gap between them.
    const double across = std::abs(gun.lane_angle / gun.bullet_angle);
    if (across < 0.5 || across > static_cast<double>(gun.lane_bullets) - 0.5 ||
        std::abs(std::remainder(across, 1)) > 1e-6)
      return;
    diagnostics.report(
        code::kCoincidentLanes, row["shotBulletAngleInterval"].span(),
        fmt::format("bullet {:.0f} of a lane flies as one with the first of the next", across + 1),
        "narrow shotBulletAngleInterval, or widen shotWaysAngleInterval");
  }
}

void warn_of_flight(const Node& row, const Gun& gun, Diagnostics& diagnostics) {
  const auto idle = [&](bool holds, std::string_view key, const char* message, const char* hint) {
    if (holds) diagnostics.report(code::kNoEffect, row[key].span(), message, hint);
  };
  if (gun.min_speed && gun.max_speed && *gun.min_speed > *gun.max_speed) {
    diagnostics.report(code::kMinAboveMax, row["bulletSpeedMin"].span(),
                       "bulletSpeedMin is above bulletSpeedMax");
  }
  if (gun.speed_layers > 1 && gun.layer_step == 0 && !may_part_bullets(gun)) {
    diagnostics.report(code::kCoincidentLanes, row["shotSpeedLayers"].span(),
                       fmt::format("the {} layers fly as one", gun.speed_layers),
                       "set shotSpeedLayerStep");
  }
  idle(gun.lifetime > 0 && gun.warn_ticks > gun.lifetime, "bulletWarnTicks",
       "these bullets go before their warning is over", "raise bulletLifetime");
  for (const char* key : {"bulletAcceleration", "bulletAcceralation", "bulletFriction"}) {
    idle(gun.varies_in_flight(Slot::speed) && ObjectFields(row, gun_schema()).is_set(key), key,
         "this has no effect, as bulletSpeedDefault sets the speed in every step",
         "make it part of that expression");
  }
  // What follows cannot be told from the fields that are numbers.
  if (gun.formulas && gun.formulas->shapes_flight) return;
  idle(gun.friction == 0 && gun.acceleration == 0 && !gun.min_speed, "bulletFriction",
       "with a friction of 0 these bullets stop at once",
       "it is the share of the speed that is kept, so 1 is none");
  idle(gun.attached && !row["bulletSpeedDefault"], "bulletAttached",
       "these bullets fly away from their gun at the default speed",
       "set bulletSpeedDefault, to 0 if they are to stay");
  const bool stops = gun.speed_spread == 0 && gun.layer_step == 0 && gun.acceleration == 0 &&
                     gun.speed == 0 && !may_part_bullets(gun);
  const bool coasts_to_rest = gun.friction < 1 && gun.friction > 0 && gun.acceleration == 0;
  const bool is_kept_going = gun.min_speed.value_or(0) > 0 || gun.gravity != Vec2d{};
  if ((stops || coasts_to_rest) && !is_kept_going && gun.lifetime == 0 && !gun.attached) {
    diagnostics.report(code::kBulletsNeverLeave,
                       row[stops ? "bulletSpeedDefault" : "bulletFriction"].span(),
                       stops ? "bullets with no speed and no acceleration never leave the field"
                             : "these bullets come to rest, and may never leave the field",
                       stops ? "" : "set bulletSpeedMin or bulletLifetime");
  }
}

}  // namespace

void warn_of_gun(const Node& row, const Gun& gun, Loading& loading) {
  Diagnostics& diagnostics = loading.diagnostics;
  for (const char* key : {"shotWays", "shotSimultaneousCount", "shotBlazeCount"}) {
    if (const Node& count = row[key]; count.integer(1) == 0 && !gun.fires()) {
      return diagnostics.report(
          code::kFiresNothing, count.span(),
          fmt::format("{} is 0, so this gun fires nothing", count.key_as_written()));
    }
  }
  if (gun.bullets_a_shot() == 0) return;  // It only sets variables.
  warn_of_overlaps(row, gun, diagnostics);
  warn_of_state_fields(row, diagnostics);
  loading.warn_of_idle_fields(row, ObjectFields(row, gun_schema()));
  warn_of_flight(row, gun, diagnostics);
  const std::int64_t sweep = gun.sweep_period();
  const bool fires_within_sweeps = gun.varies_its_timing() || gun.cycle() % sweep != 0 ||
                                   (gun.burst_shots > 1 && gun.shot_interval % sweep != 0);
  if (gun.ease != Ease::linear && (gun.sweep_speed == 0 || !fires_within_sweeps)) {
    loading.disuse(row["shotAngularEaseType"])
        .report(code::kHiddenEase, row["shotAngularEaseType"].span(),
                gun.sweep_speed == 0 ? "this ease never shows, as the gun does not sweep"
                                     : "this ease never shows, as each sweep has one shot",
                gun.sweep_speed == 0 ? "set shotAngularSpeed"
                                     : "raise shotBlazeCount, or set a longer sweepTicks");
  }
}

void warn_of_child_guns(Loading& loading) {
  constexpr std::array kTimingFields{"shotBlazeCount", "shotTimeInterval", "burstCount",
                                     "shotAngularSpeed", "shotAngularAcceleration"};
  const std::vector<Gun>& guns = loading.model.guns;
  if (loading.diagnostics.has_errors() || loading.gun_rows.size() != guns.size()) return;
  std::vector<bool> is_only_a_child(guns.size());
  for (const Gun& gun : guns) {
    // Outside a stage, nothing tells whether the game also arms a gun that has an id.
    if (gun.child != kNone)
      is_only_a_child[gun.child] = loading.is_stage || guns[gun.child].is_in_place;
  }
  for (const Gun& gun : guns) {
    if (gun.trail != kNone) is_only_a_child[gun.trail] = false;
  }
  for (const Mount& mount : loading.model.mounts) is_only_a_child[mount.gun] = false;
  for (std::size_t index = 0; index < guns.size(); ++index) {
    if (!is_only_a_child[index]) continue;
    const Node& row = *loading.gun_rows[index];
    for (const char* key : kTimingFields) {
      const bool says_one_shot = row[key].number() == 1 && std::string_view(key).ends_with("Count");
      if (!ObjectFields(row, gun_schema()).is_set(key) || says_one_shot) continue;
      loading.disuse(row[key]).report(
          code::kNoEffect, row[key].span(),
          fmt::format("{} has no effect: a child gun fires one shot", row[key].key_as_written()),
          "a trailGun fires over time");
    }
  }
}

}  // namespace sortie::stage
