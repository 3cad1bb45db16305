#include <fmt/core.h>

#include <algorithm>

#include "formats/source/text.hpp"
#include "load/stage/codes.hpp"
#include "load/stage/loading.hpp"

namespace sortie::stage {
namespace {

constexpr std::array<std::string_view, 3> kShapeNames{"round", "needle", "ring"};

std::optional<std::uint32_t> read_color(const Node& color, const Loading& loading) {
  if (!color || loading.is_wrong(color)) return std::nullopt;
  std::uint32_t rgb = 0;
  if (color.is_object()) {
    for (const char* channel : {"r", "g", "b"}) {
      rgb = rgb << 8 | static_cast<std::uint32_t>(std::lround(color[channel].number() * 255));
    }
    return rgb;
  }
  const std::string digits = lower_case(color.text().substr(1));
  for (std::size_t i = 0; i < 6; ++i) {
    const char digit = digits[digits.size() == 3 ? i / 2 : i];
    rgb = rgb << 4 | static_cast<std::uint32_t>(digit <= '9' ? digit - '0' : digit - 'a' + 10);
  }
  return rgb;
}

void read_bullets(const Table& table, Loading& loading) {
  const double radius = BulletType().radius;
  for (const Node* each : table.rows) {
    const Node& row = *each;
    if (!loading.bullets.define(row["bulletId"], loading.diagnostics)) continue;
    loading.model.bullets.push_back(
        {row["bulletId"].integer(), loading.units.length(row["radius"], radius),
         row["shape"].choice(kShapeNames, BulletShape::round), read_color(row["color"], loading)});
  }
  if (loading.bullets.has(0)) return;
  loading.bullets.define_built_in(0);
  loading.model.bullets.push_back({.radius = radius * loading.units.pixel});
}

void read_guns(const Table& table, Loading& loading) {
  constexpr Span kNowhere;
  const Node built_in = Node::make_number(0, kNowhere);
  for (const Node* each : table.rows) {
    const Node& row = *each;
    if (loading.is_wrong(row)) loading.bullets.uses_known = false;
    Gun gun = read_gun(row, loading);
    gun.bullet =
        loading.bullets.use(row["bulletId"] ? row["bulletId"] : built_in, loading.diagnostics);
    if (loading.guns.define(row["gunId"], loading.diagnostics)) {
      loading.model.guns.push_back(std::move(gun));
    }
  }
}

void read_enemies(const Table& table, Loading& loading) {
  const EnemyType usual;
  for (const Node* each : table.rows) {
    const Node& row = *each;
    const Node& components = row["componentIds"];
    if (loading.is_wrong(row)) loading.components.uses_known = false;
    for (const Node& id : components.children()) loading.components.use(id, loading.diagnostics);
    const bool spawns = !components.is_list() || !components.children().empty();
    if (!spawns) {
      loading.components.uses_known = false;
      loading.diagnostics.report(code::kEmptyComponents, components.span(),
                                 fmt::format("{} is empty, so the game never spawns this enemy",
                                             components.key_as_written()));
    }
    if (!loading.enemies.define(row["enemyId"], loading.diagnostics)) continue;
    loading.model.enemies.push_back(
        {.id = row["enemyId"].integer(),
         .radius = loading.units.length(row["radius"], usual.radius),
         .max_speed = loading.units.rate(row["maxSpeed"], usual.max_speed),
         .durability = row["durability"].number(usual.durability),
         .score = row["score"].integer(usual.score),
         .spawns = spawns,
         .rgb = read_color(row["color"], loading)});
  }
}

}  // namespace

void read_rows(Tables& tables, Loading& loading) {
  const auto is_complete = [&](TableId id) {
    return tables[id].whole && (loading.is_stage || tables[id].given);
  };
  loading.bullets.whole = loading.is_stage && is_complete(TableId::bullets);
  loading.guns.whole = is_complete(TableId::guns);
  loading.enemies.whole = is_complete(TableId::enemies);
  loading.components.whole = is_complete(TableId::components) && tables[TableId::components].given;
  loading.bullets.uses_known = tables[TableId::guns].whole;
  loading.components.uses_known = tables[TableId::enemies].whole;
  loading.guns.uses_known = loading.enemies.uses_known = tables[TableId::queue].whole;

  for (const Node* row : tables[TableId::components].rows) {
    loading.components.define(row->is_object() ? (*row)["componentId"] : *row, loading.diagnostics);
  }
  read_bullets(tables[TableId::bullets], loading);
  read_guns(tables[TableId::guns], loading);
  read_enemies(tables[TableId::enemies], loading);
}

}  // namespace sortie::stage
