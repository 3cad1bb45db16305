#include <fmt/core.h>

#include <algorithm>
#include <type_traits>

#include "formats/files/paths.hpp"
#include "formats/schema/schema.hpp"
#include "formats/source/text.hpp"
#include "load/bulletml/pattern.hpp"
#include "load/scene/codes.hpp"
#include "load/stage/codes.hpp"
#include "load/stage/loading.hpp"

namespace sortie::stage {
namespace {

const Node& gun_schema() {
  static const Node& schema = built_in_schema_document("gun.schema.json");
  return schema;
}

/// What the schema says of one of `Gun::each_field`.
struct GunField {
  std::string_view other_spelling;  ///< The article's own, which games have copied.
  const Node& usual;
  Dimension dimension;
};

/// In the order that they are visited. Looking them up for each row would double its cost.
const std::vector<GunField>& gun_fields() {
  static const std::vector<GunField> fields = [] {
    std::vector<GunField> all;
    Gun().each_field([&](std::string_view name, auto&&...) {
      const Node& schema = gun_schema()["properties"][name];
      all.push_back({name == "bulletAcceleration"   ? "bulletAcceralation"
                     : name == "shotAngularReverse" ? "shotAngluarReverse"
                                                    : "",
                     schema["default"], Dimension(schema)});
    });
    return all;
  }();
  return fields;
}

const Node& either_spelling(const Node& row, std::string_view ours, std::string_view theirs,
                            Diagnostics& diagnostics) {
  const Node& one = row[ours];
  if (theirs.empty()) return one;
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

/// Each ease has a long name, a short one and a number. The last is also called smoothstep.
Ease ease_of(std::size_t choice) {
  return static_cast<Ease>(choice <= 3 ? choice : std::min<std::size_t>(choice - 3, 3));
}

void read_shot_fields(const Node& row, Gun& gun, Loading& loading) {
  const GunField* field = gun_fields().data();
  gun.each_field([&]<class T>(std::string_view name, T& member, Handed = Handed::no) {
    const Node& value = either_spelling(row, name, field->other_spelling, loading.diagnostics);
    if constexpr (std::is_same_v<T, double>) {
      member = loading.units.convert(value, field->usual.number(), field->dimension);
    } else if constexpr (std::is_same_v<T, std::optional<double>>) {
      if (value.is_number()) member = loading.units.convert(value, 0, field->dimension);
    } else if constexpr (std::is_same_v<T, Vec2d>) {
      member = value.point();
      for (int i = 0; i < field->dimension.per_tick; ++i) member = member / loading.units.ticks;
    } else if constexpr (std::is_same_v<T, bool>) {
      member = value.boolean(field->usual.boolean());
    } else if constexpr (std::is_enum_v<T>) {
      const std::size_t choice = value ? ObjectFields(row, gun_schema()).choice(name) : 0;
      member = std::is_same_v<T, Ease> ? static_cast<T>(ease_of(choice)) : static_cast<T>(choice);
    } else {
      member = value.integer(field->usual.integer());
    }
    ++field;
  });
  gun.shot_interval = std::max<std::int64_t>(gun.shot_interval, 1);
  gun.burst_interval = std::max<std::int64_t>(gun.burst_interval, 1);
}

void read_pattern(const Node& row, Gun& gun, Loading& loading) {
  const Node& path = row["bulletml"];
  const Source* holder = path.span().source;
  if (holder->name() == "--set") holder = &loading.origin.source;
  try {
    const Source& source =
        loading.origin.files.read_bytes(path_beside(holder->name(), path.text()), path.span());
    gun.pattern = pattern_gun(source, row, loading).pattern;
  } catch (const Error& error) {
    loading.diagnostics.add(error.diagnostic());
  }
  const ObjectFields fields(row, gun_schema());
  Gun().each_field([&](std::string_view name, auto&&...) {
    if (!fields.is_set(name)) return;
    loading.diagnostics.report(code::kNoEffect, row[name].span(),
                               fmt::format("{} has no effect here", row[name].key_as_written()),
                               "the BulletML pattern does this gun's firing");
  });
}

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
  if (gun.speed_layers > 1 && gun.layer_step == 0) {
    diagnostics.report(code::kCoincidentLanes, row["shotSpeedLayers"].span(),
                       fmt::format("the {} layers fly as one", gun.speed_layers),
                       "set shotSpeedLayerStep");
  }
  idle(gun.lifetime > 0 && gun.warn_ticks > gun.lifetime, "bulletWarnTicks",
       "these bullets go before their warning is over", "raise bulletLifetime");
  idle(gun.friction == 0 && gun.acceleration == 0 && !gun.min_speed, "bulletFriction",
       "with a friction of 0 these bullets stop at once",
       "it is the share of the speed that is kept, so 1 is none");
  idle(gun.attached && !row["bulletSpeedDefault"], "bulletAttached",
       "these bullets fly away from their gun at the default speed",
       "set bulletSpeedDefault, to 0 if they are to stay");
  const bool stops =
      gun.speed_spread == 0 && gun.layer_step == 0 && gun.acceleration == 0 && gun.speed == 0;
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

void warn_of_gun(const Node& row, const Gun& gun, Diagnostics& diagnostics) {
  for (const char* key : {"shotWays", "shotSimultaneousCount", "shotBlazeCount"}) {
    if (const Node& count = row[key]; count.integer(1) == 0) {
      return diagnostics.report(
          code::kFiresNothing, count.span(),
          fmt::format("{} is 0, so this gun fires nothing", count.key_as_written()));
    }
  }
  warn_of_overlaps(row, gun, diagnostics);
  warn_of_state_fields(row, diagnostics);
  for (Diagnostic& idle : ObjectFields(row, gun_schema()).idle_fields())
    diagnostics.add(std::move(idle));
  warn_of_flight(row, gun, diagnostics);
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

Gun pattern_gun(const Source& source, const Node& row, Loading& loading) {
  const ObjectFields fields(row, gun_schema());
  const double rank =
      loading.origin.overrides.rank.value_or(std::clamp(fields["rank"].number(), 0.0, 1.0));
  const bulletml::Pattern& pattern = bulletml::compile(source, rank, loading.origin.files);
  if (loading.patterns_reported.insert(&source).second) {
    for (Diagnostic& diagnostic : pattern.diagnostics.sorted())
      loading.diagnostics.add(std::move(diagnostic));
  }
  return {.damage = fields["damage"].number(),
          .pattern = pattern.program,
          .where = place_of(source.span(0, 0))};
}

Gun in_screen_space(Gun gun, const Field& field) {
  const GunField* known = gun_fields().data();
  gun.each_field(
      [&]<class T>(std::string_view, T& member, [[maybe_unused]] Handed handed = Handed::no) {
        if constexpr (std::is_same_v<T, double>) {
          if (known->dimension.is_length) member *= field.pixels_per_unit;
          if (handed == Handed::yes && field.y_up) member = -member;
        } else if constexpr (std::is_same_v<T, std::optional<double>>) {
          if (member) *member *= field.pixels_per_unit;
        } else if constexpr (std::is_same_v<T, Vec2d>) {
          member = Vec2d{member.x, field.y_up ? -member.y : member.y} * field.pixels_per_unit;
        }
        ++known;
      });
  return gun;
}

Gun read_gun(const Node& row, Loading& loading) {
  Diagnostics& diagnostics = loading.diagnostics;
  Gun gun{.id = row["gunId"].integer(),
          .name = std::string(row["name"].text()),
          .damage = ObjectFields(row, gun_schema())["damage"].number(),
          .where = place_of(row.span())};
  if (row["ticks"]) gun.ticks = row["ticks"].integer();
  if (row["seed"]) gun.seed = row["seed"].integer();
  if (!row["bulletml"].text().empty()) {
    read_pattern(row, gun, loading);
    return gun;
  }
  read_shot_fields(row, gun, loading);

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
