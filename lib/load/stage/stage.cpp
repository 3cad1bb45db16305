#include <fmt/core.h>

#include <algorithm>

#include "formats/schema/schema.hpp"
#include "load/stage/codes.hpp"
#include "load/stage/load.hpp"
#include "load/stage/loading.hpp"

namespace sortie::stage {
namespace {

const Node& stage_schema() {
  static const Node& schema = built_in_schema_document("stage.schema.json");
  return schema;
}

/// From the bottom of the screen to the player's default start, in pixels.
constexpr double kPlayerRise = 48;

/// A value that must be above 0 to be of any use. The schema has reported one that is not.
double positive(const ObjectFields& fields, std::string_view name) {
  const double value = fields[name].number();
  return value > 0 ? value : fields.schema_of(name)["default"].number();
}

Units read_space(const Node& root, Model& model) {
  const ObjectFields settings(root, stage_schema());
  const ObjectFields written = stage_fields(root["field"], "field");
  Field& field = model.field;
  field.pixels_per_unit = positive(written, "pixelsPerUnit");
  model.tick_rate = positive(settings, "tickRate");
  const Units units{1 / field.pixels_per_unit,
                    settings.choice("speedUnit") == 1 ? model.tick_rate : 1};
  field.y_up = settings.choice("yAxis") == 1;
  field.min = written["origin"].point();
  field.size = {units.read(written, "width"), units.read(written, "height")};
  field.margin = units.read(written, "margin");
  return units;
}

Player read_player(const Node& written, const Field& field, const Units& units) {
  const ObjectFields fields = stage_fields(written, "player");
  const double rise = std::min(kPlayerRise * units.pixel, field.size.y / 2);
  return {.start = {written["x"].number(field.min.x + field.size.x / 2),
                    written["y"].number(field.y_up ? field.min.y + rise : field.max().y - rise)},
          .radius = units.read(fields, "radius"),
          .speed = units.read(fields, "speed"),
          .focus_speed = units.read(fields, "focusSpeed"),
          .graze_radius = units.read(fields, "grazeRadius")};
}

Budgets read_budgets(const Node& written, const Units& units) {
  const auto budget = [&](std::string_view key, double unit = 1) -> std::optional<Budget> {
    const Node& max = written[key];
    if (!max.is_number()) return std::nullopt;
    return Budget{std::min(max.number(), 1e15) * unit, place_of(max.span()), unit};
  };
  return {budget("maxBullets"), budget("maxEnemies"), budget("maxBulletsPerTick"),
          budget("maxBulletSpeed", 1 / units.ticks)};
}

Origin on_difficulty(Origin origin, Difficulty& difficulty) {
  difficulty.require_known();
  origin.root = difficulty.applied_to(origin.root);
  return origin;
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

ObjectFields stage_fields(const Node& object, std::string_view definition) {
  return {object, stage_schema()["definitions"][definition]};
}

Dimension::Dimension(const Node& schema) {
  const std::string_view unit = schema["x-unit"].text();
  is_length = unit.starts_with("pixels");
  per_tick = unit.ends_with("each tick") ? 2 : unit.ends_with("a tick") ? 1 : 0;
}

const Model& default_stage() {
  static const Model usual = [] {
    Model model{.ticks = default_ticks(), .own_ticks = default_ticks()};
    const Units units = read_space({}, model);
    model.player = read_player({}, model.field, units);
    return model;
  }();
  return usual;
}

Loading::Loading(const Origin& from)
    : origin(from),
      diagnostics(from.diagnostics),
      model(default_stage()),
      bullets(code::kUnknownBullet, "bulletId", "bullet", "bullets"),
      guns(code::kUnknownGun, "gunId", "gun", "guns"),
      enemies(code::kUnknownEnemy, "enemyId", "enemy", "enemies"),
      components(code::kUnknownComponent, "componentId", "component", "components") {
  const std::string& path = from.source.name();
  model.title = path.substr(path.find_last_of('/') + 1);
  model.where = place_of(from.source.span(0, 0));
  model.own_ticks = from.root["ticks"].integer(model.own_ticks);
  model.ticks = from.overrides.ticks.value_or(model.own_ticks);
  model.seed = from.overrides.seed.value_or(from.root["seed"].integer());
}

Diagnostics& Loading::disuse(const Node& field) {
  if (model.difficulties.size() < 2 || field.key_as_written().find('@') != std::string_view::npos)
    return diagnostics;
  return origin.overrides.disuse != nullptr ? *origin.overrides.disuse : dropped;
}

void Loading::warn_of_idle_fields(const Node& row, const ObjectFields& fields) {
  // An event that lists its difficulties may have no other on which to use the field.
  const bool is_on_some = row["type"] && !row["difficulties"].children().empty();
  for (const Node& field : row.children()) {
    if (std::optional<Diagnostic> idle = fields.idle_field(field))
      (is_on_some ? diagnostics : disuse(field)).add(std::move(*idle));
  }
}

void Loading::report_unnamed(const Node& type, std::string_view list) {
  if (!type.is_integer() || has_bad_settings || is_wrong(origin.root["enums"])) return;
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

Model load_stage(const Origin& written) {
  Difficulty difficulty(written, false);
  Tables tables = gather_stage_tables(written, difficulty);
  const Origin origin = on_difficulty(written, difficulty);
  const Node& root = origin.root;
  Loading loading(origin);
  loading.model.difficulties = difficulty.names();
  loading.is_stage = true;
  loading.has_bad_settings = has_wrong_key(root, origin.diagnostics);
  loading.units = read_space(root, loading.model);
  loading.model.ticks_a_unit = loading.units.ticks;
  loading.model.player = read_player(root["player"], loading.model.field, loading.units);
  loading.model.budgets = read_budgets(root["budgets"], loading.units);
  read_rows(tables, loading);
  std::deque<Node> wave_rows;
  read_queue(expanded_queue(tables[TableId::queue], difficulty, wave_rows, loading), loading);
  warn_of_units(tables[TableId::guns], loading);
  for (const IdIndex* ids :
       {&loading.bullets, &loading.guns, &loading.enemies, &loading.components}) {
    ids->report_unused(origin.source, loading.disuse());
  }
  warn_of_child_guns(loading);
  warn_of_unread_variables(loading);
  return std::move(loading.model);
}

Model load_tables(const Origin& origin) {
  Difficulty difficulty(origin, true);
  Tables tables = gather_file_tables(origin, difficulty);
  difficulty.require_known();
  Loading loading(origin);
  loading.model.difficulties = difficulty.names();
  read_rows(tables, loading);
  warn_of_child_guns(loading);
  return std::move(loading.model);
}

Model load_gun(const Origin& written) {
  Difficulty difficulty(written, false);
  const Origin origin = on_difficulty(written, difficulty);
  Schema::built_in("gun.schema.json").check(origin.root, origin.diagnostics);
  Loading loading(origin);
  loading.model.difficulties = difficulty.names();
  loading.guns.whole = !has_wrong_key(origin.root, origin.diagnostics);
  declare_variables(origin.root, loading);
  loading.model.guns.push_back(read_gun(origin.root, loading));
  if (origin.root["gunId"]) loading.guns.define(origin.root["gunId"], origin.diagnostics);
  link_guns({&origin.root}, loading);
  warn_of_child_guns(loading);
  warn_of_unread_variables(loading);
  return std::move(loading.model);
}

Model load_pattern(const Origin& origin) {
  Difficulty(origin, false).require_known();
  Loading loading(origin);
  loading.model.guns.push_back(pattern_gun(origin.source, {}, loading));
  return std::move(loading.model);
}

}  // namespace sortie::stage
