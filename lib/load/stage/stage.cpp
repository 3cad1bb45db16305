#include <fmt/core.h>

#include <algorithm>

#include "formats/schema/schema.hpp"
#include "load/stage/codes.hpp"
#include "load/stage/load.hpp"
#include "load/stage/loading.hpp"

namespace sortie::stage {
namespace {

constexpr std::array<std::string_view, 2> kSpeedUnitNames{"tick", "second"};
constexpr std::array<std::string_view, 2> kYAxisNames{"down", "up"};

/// From the bottom of the screen to the player's default start, in pixels.
constexpr double kPlayerRise = 48;

void read_space(const Node& root, Loading& loading) {
  Model& model = loading.model;
  Units& units = loading.units;
  const Node& written = root["field"];
  Field& field = model.field;
  if (!loading.is_wrong(written)) field.pixels_per_unit = written["pixelsPerUnit"].number(1);
  if (!loading.is_wrong(root["tickRate"]))
    model.tick_rate = root["tickRate"].number(model.tick_rate);
  units.pixel = 1 / field.pixels_per_unit;
  if (root["speedUnit"].index_among(kSpeedUnitNames) == 1) units.ticks = model.tick_rate;

  field.y_up = root["yAxis"].index_among(kYAxisNames) == 1;
  field.min = written["origin"].point();
  field.size = {units.length(written["width"], field.size.x),
                units.length(written["height"], field.size.y)};
  field.margin = units.length(written["margin"], field.margin);
}

void read_player(const Node& written, Loading& loading) {
  const Units& units = loading.units;
  const Field& field = loading.model.field;
  Player& player = loading.model.player;
  const double rise = std::min(kPlayerRise * units.pixel, field.size.y / 2);
  player.start = {written["x"].number(field.min.x + field.size.x / 2),
                  written["y"].number(field.y_up ? field.min.y + rise : field.max().y - rise)};
  player.radius = units.length(written["radius"], player.radius);
  player.speed = units.speed(written["speed"], player.speed);
  player.focus_speed = units.speed(written["focusSpeed"], player.focus_speed);
}

Budgets read_budgets(const Node& written, const Units& units) {
  const auto budget = [&](std::string_view key, double unit = 1) -> std::optional<Budget> {
    const Node& max = written[key];
    if (!max.is_number()) return std::nullopt;
    return Budget{std::min(max.number(), 1e15) * unit, max.span(), unit};
  };
  return {budget("maxBullets"), budget("maxEnemies"), budget("maxBulletsPerTick"),
          budget("maxBulletSpeed", 1 / units.ticks)};
}

/// One forgotten setting shows in every gun, so only the first sign of it is reported.
void warn_of_units(const Table& guns, const Loading& loading) {
  constexpr double kFewestPixels = 32;
  constexpr double kFewestTicksToCross = 4;
  if (loading.diagnostics.has_errors()) return;
  const Node& root = loading.origin.root;
  const Field& field = loading.model.field;
  const double longest = std::max(field.size.x, field.size.y);
  if (!root["field"]["pixelsPerUnit"] && longest < kFewestPixels) {
    return loading.diagnostics.report(
        code::kSuspectUnits, root["field"].span(),
        fmt::format("the field is only {:g} x {:g} pixels", field.size.x, field.size.y),
        "if these are world units, give it a pixelsPerUnit");
  }
  for (const Node* gun : guns.rows) {
    const Node& speed = (*gun)["bulletSpeedDefault"];
    if (std::abs(loading.units.rate(speed)) * kFewestTicksToCross <= longest) continue;
    return loading.diagnostics.report(
        code::kSuspectUnits, speed.span(),
        fmt::format("a bullet at this speed crosses the field in under {} ticks",
                    kFewestTicksToCross),
        root["speedUnit"] ? ""
                          : R"(if speeds are per second, give the stage "speedUnit": "second")");
  }
}

}  // namespace

Loading::Loading(const Origin& from)
    : origin(from),
      diagnostics(from.diagnostics),
      bullets(code::kUnknownBullet, "bulletId", "bullet", "bullets"),
      guns(code::kUnknownGun, "gunId", "gun", "guns"),
      enemies(code::kUnknownEnemy, "enemyId", "enemy", "enemies"),
      components(code::kUnknownComponent, "componentId", "component", "components") {
  const std::string& path = from.source.name();
  model.title = path.substr(path.find_last_of('/') + 1);
  model.own_ticks = from.root["ticks"].integer(model.own_ticks);
  model.ticks = from.overrides.ticks.value_or(model.own_ticks);
  model.seed = from.overrides.seed.value_or(from.root["seed"].integer());
}

void Loading::report_unnamed(const Node& type, std::string_view list) {
  if (!type.is_integer() || settings_in_doubt || is_wrong(origin.root["enums"])) return;
  const std::int64_t number = type.integer();
  if (!unnamed_types.emplace(list, number).second) return;
  const bool of_motion = list == "motion";
  diagnostics.report(
      code::kUnknownEventType, type.span(),
      fmt::format("{} type {} has no name", of_motion ? "motion" : "event", number),
      of_motion
          ? fmt::format(R"(name it in "enums", as {{"motion": {{"{}": "linear"}}}} would)", number)
          : fmt::format(R"(name it in "enums", as {{"{}": "spawn"}} would)", number));
}

Model load_stage(const Origin& origin) {
  Tables tables = gather_stage_tables(origin);
  const Node& root = origin.root;
  Loading loading(origin);
  loading.is_stage = true;
  loading.settings_in_doubt = has_wrong_key(root, origin.diagnostics);
  read_space(root, loading);
  read_player(root["player"], loading);
  loading.model.budgets = read_budgets(root["budgets"], loading.units);
  read_rows(tables, loading);
  read_queue(tables[TableId::queue], loading);
  warn_of_units(tables[TableId::guns], loading);
  for (const IdIndex* ids :
       {&loading.bullets, &loading.guns, &loading.enemies, &loading.components}) {
    ids->report_unused(origin.source, origin.diagnostics);
  }
  return std::move(loading.model);
}

Model load_tables(const Origin& origin) {
  Tables tables = gather_file_tables(origin);
  Loading loading(origin);
  read_rows(tables, loading);
  return std::move(loading.model);
}

Model load_gun(const Origin& origin) {
  Schema::built_in("gun.schema.json").check(origin.root, origin.diagnostics);
  Loading loading(origin);
  loading.model.guns.push_back(read_gun(origin.root, loading));
  return std::move(loading.model);
}

Model load_pattern(const Origin& origin) {
  Loading loading(origin);
  const double rank = origin.overrides.rank.value_or(bulletml::kDefaultRank);
  loading.model.guns.push_back(
      {.pattern = bulletml::compile(origin.source, rank, origin.diagnostics),
       .where = origin.source.span(0, 0)});
  return std::move(loading.model);
}

bool has_gun_field(const Node& root) {
  const Node& fields = built_in_schema_document("gun.schema.json")["properties"];
  const auto members = root.is_object() ? root.children() : std::span<const Node>();
  // Words such as "name", "owner" and "damage" are in too many other files to tell.
  return std::any_of(members.begin(), members.end(), [&](const Node& member) {
    const std::string_view key = member.key();
    return fields[key] && (key.starts_with("shot") || key.starts_with("bullet") || key == "gunId" ||
                           key == "sweepTicks" || key == "aim");
  });
}

}  // namespace sortie::stage
