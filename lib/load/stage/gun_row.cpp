#include <fmt/core.h>

#include <algorithm>

#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "load/stage/codes.hpp"
#include "load/stage/loading.hpp"

namespace sortie::stage {
namespace {

constexpr std::array<std::string_view, 3> kAimNames{"none", "shot", "burst"};
/// Each ease has a long name and a short one.
constexpr std::array<std::string_view, 8> kEaseNames{"linear", "ease_in", "ease_out", "ease_in_out",
                                                     "linear", "in",      "out",      "in_out"};

const Node& either_spelling(const Node& row, std::string_view ours, std::string_view theirs,
                            Diagnostics& diagnostics) {
  const Node& one = row[ours];
  const Node& other = row[theirs];
  if (one && other) {
    const Node& later = *std::max(&one, &other);
    const bool is_in_header = later.key_span().begin < row.span().begin;
    diagnostics.report(
        code::kBothSpellings, is_in_header ? later.span() : later.key_span(),
        fmt::format("{} and {} are the same field", one.key_as_written(), other.key_as_written()),
        "delete one of them");
  }
  return one ? one : other;
}

Ease read_ease(const Node& ease) {
  if (same_word(ease.text(), "smoothstep")) return Ease::ease_in_out;
  return static_cast<Ease>(ease.index_among(kEaseNames).value_or(0) % 4);
}

std::shared_ptr<const bulletml::Program> read_pattern(const Node& row, Loading& loading) {
  const Node& path = row["bulletml"];
  const double own_rank = std::clamp(row["rank"].number(bulletml::kDefaultRank), 0.0, 1.0);
  const double rank = loading.origin.overrides.rank.value_or(own_rank);
  const Source* holder = path.span().source;
  if (holder->name() == "--set") holder = &loading.origin.source;
  try {
    const Source& source =
        loading.origin.files.read_bytes(path_beside(holder->name(), path.text()), path.span());
    const auto same_file = loading.patterns.lower_bound({&source, 0});
    const bool reported = same_file != loading.patterns.end() && same_file->first.first == &source;
    const auto [compiled, is_new] = loading.patterns.try_emplace({&source, rank});
    Diagnostics repeats;
    if (is_new) {
      compiled->second = bulletml::compile(source, rank, reported ? repeats : loading.diagnostics);
    }
    return compiled->second;
  } catch (const Error& error) {
    loading.diagnostics.add(error.diagnostic());
    return nullptr;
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

void warn_of_overlaps(const Node& row, const Gun& gun, Diagnostics& diagnostics) {
  if (gun.speed_spread != 0) return;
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
  }
}

void warn_of_gun(const Node& row, const Gun& gun, Diagnostics& diagnostics) {
  for (const char* key : {"shotWays", "shotSimultaneousCount", "shotBlazeCount"}) {
    if (const Node& count = row[key]; count.integer(1) == 0) {
      return diagnostics.report(
          code::kFiresNothing, count.span(),
          fmt::format("{} is 0, so this gun fires nothing", count.key_as_written()));
    }
  }
  warn_of_overlaps(row, gun, diagnostics);
  if (gun.speed == 0 && gun.speed_spread == 0 && gun.acceleration == 0) {
    diagnostics.report(code::kBulletsNeverLeave, row["bulletSpeedDefault"].span(),
                       "bullets with no speed and no acceleration never leave the field");
  }
  const std::int64_t sweep = gun.sweep_ticks > 0 ? gun.sweep_ticks : gun.cycle();
  const bool fires_within_sweeps =
      gun.cycle() % sweep != 0 || (gun.burst_shots > 1 && gun.shot_interval % sweep != 0);
  if (gun.ease != Ease::linear && (gun.sweep_speed == 0 || !fires_within_sweeps)) {
    diagnostics.report(code::kHiddenEase, row["shotAngularEaseType"].span(),
                       gun.sweep_speed == 0 ? "this ease never shows, as the gun does not sweep"
                                            : "this ease never shows, as each sweep has one shot",
                       gun.sweep_speed == 0 ? "set shotAngularSpeed"
                                            : "raise shotBlazeCount, or set a longer sweepTicks");
  }
}

}  // namespace

Gun read_gun(const Node& row, Loading& loading) {
  const Units& units = loading.units;
  Diagnostics& diagnostics = loading.diagnostics;
  const auto interval = [&](std::string_view key, std::int64_t usual) {
    return std::max<std::int64_t>(1, row[key].integer(usual));
  };
  Gun gun{
      .id = row["gunId"].integer(), .name = std::string(row["name"].text()), .where = row.span()};
  if (row["ticks"]) gun.ticks = row["ticks"].integer();
  if (row["seed"]) gun.seed = row["seed"].integer();
  gun.damage = row["damage"].number(gun.damage);
  if (!row["bulletml"].text().empty()) {
    gun.pattern = read_pattern(row, loading);
    return gun;
  }
  gun.speed = units.speed(row["bulletSpeedDefault"], gun.speed);
  gun.speed_spread = units.rate(row["bulletSpeedRandomize"]);
  gun.speed_step = units.rate(row["shotSpeedStep"]);
  gun.acceleration = units.acceleration(
      either_spelling(row, "bulletAcceleration", "bulletAcceralation", diagnostics));
  gun.burst_shots = row["shotBlazeCount"].integer(gun.burst_shots);
  gun.shot_interval = interval("shotBlazeInterval", gun.shot_interval);
  gun.burst_interval = interval("shotTimeInterval", gun.burst_interval);
  gun.lanes = row["shotWays"].integer(gun.lanes);
  gun.lane_angle = row["shotWaysAngleInterval"].number();
  gun.lane_bullets = row["shotSimultaneousCount"].integer(gun.lane_bullets);
  gun.bullet_angle = row["shotBulletAngleInterval"].number();
  gun.bullet_gap = row["shotBulletPlaceInterval"].number();
  gun.muzzle_distance = row["shotOffsetRadius"].number();
  gun.angle = row["shotAngle"].number();
  gun.angle_spread = row["shotAngularRandomize"].number();
  gun.aim = row["aim"].choice(kAimNames, gun.aim);
  gun.sweep_speed = units.rate(row["shotAngularSpeed"]);
  gun.sweep_ticks = row["sweepTicks"].integer();
  gun.ease = read_ease(row["shotAngularEaseType"]);
  gun.sweep_reverses =
      either_spelling(row, "shotAngularReverse", "shotAngluarReverse", diagnostics).boolean();

  if (loading.is_wrong(row)) return gun;
  if (gun.bullets_a_shot() > limits::kLiveThings) {
    diagnostics.report(
        code::kLimit, row["shotWays"].span(),
        fmt::format("one shot is {} bullets, past the limit of {} live bullets",
                    with_commas(gun.bullets_a_shot()), with_commas(limits::kLiveThings)),
        fmt::format("{} lanes of {}", with_commas(gun.lanes), with_commas(gun.lane_bullets)));
  } else {
    warn_of_gun(row, gun, diagnostics);
  }
  return gun;
}

}  // namespace sortie::stage
