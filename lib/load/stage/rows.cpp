#include <fmt/core.h>

#include <algorithm>

#include "formats/source/text.hpp"
#include "load/stage/codes.hpp"
#include "load/stage/loading.hpp"

namespace sortie::stage {
namespace {

/// The value of a channel at full brightness. Unity's Color runs to 1, and its Color32 to 255. An
/// HDR colour runs past 1 by its intensity, which a picture cannot show, so it keeps only its hue.
double full_scale(const Node& color) {
  constexpr double kBrightestHdr = 16;
  const auto channels = color.children();
  const bool is_bytes =
      std::ranges::all_of(
          channels, [](const Node& each) { return each.is_integer() && each.integer() <= 255; }) &&
      (color["a"].number() > 1 || std::ranges::any_of(channels, [](const Node& each) {
         return each.number() > kBrightestHdr;
       }));
  return is_bytes ? 255
                  : std::max({1.0, color["r"].number(), color["g"].number(), color["b"].number()});
}

std::optional<std::uint32_t> read_color(const Node& color, const Loading& loading) {
  if (!color || loading.is_wrong(color)) return std::nullopt;
  std::uint32_t rgb = 0;
  if (color.is_object()) {
    for (const char* channel : {"r", "g", "b"}) {
      rgb = rgb << 8 | static_cast<std::uint32_t>(
                           std::lround(color[channel].number() / full_scale(color) * 255));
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
  for (const Node* each : table.rows) {
    const Node& row = *each;
    if (!loading.bullets.define(row["bulletId"], loading.diagnostics)) continue;
    loading.model.bullets.push_back(read_bullet(row, loading.units));
    loading.model.bullets.back().rgb = read_color(row["color"], loading);
  }
  if (loading.bullets.has(0)) return;
  loading.bullets.define_built_in(0);
  loading.model.bullets.push_back(read_bullet({}, loading.units));
}

void read_guns(const Table& table, Loading& loading) {
  std::vector<const Node*> defined;
  for (const Node* each : table.rows) {
    const Node& row = *each;
    if (loading.is_wrong(row)) loading.bullets.uses_known = false;
    Gun gun = read_gun(row, loading);
    gun.bullet = bullet_of_gun(row, loading);
    if (loading.guns.define(row["gunId"], loading.diagnostics)) {
      loading.model.guns.push_back(std::move(gun));
      defined.push_back(each);
    }
  }
  link_guns(std::move(defined), loading);
}

void read_enemies(const Table& table, Loading& loading) {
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
    EnemyType& enemy = loading.model.enemies.emplace_back(read_enemy(row, loading.units));
    enemy.spawns = spawns;
    loading.model.has_bodies |= enemy.contact_damage > 0;
    enemy.rgb = read_color(row["color"], loading);
  }
}

std::optional<Sprite> read_sprite(const Node& written, const Units& units) {
  if (!written) return {};
  const ObjectFields fields = stage_fields(written, "sprite");
  const Vec2d corner{fields["x"].number(), fields["y"].number()};
  const Vec2d size{written["width"].number(), written["height"].number()};
  return Sprite{{corner, corner + size},
                {written["drawnWidth"].number(size.x * units.pixel),
                 written["drawnHeight"].number(size.y * units.pixel)},
                static_cast<std::int32_t>(fields["frames"].integer()),
                static_cast<std::int32_t>(fields["frameTicks"].integer()),
                fields["turns"].boolean()};
}

}  // namespace

BulletType read_bullet(const Node& row, const Units& units) {
  const ObjectFields fields = stage_fields(row, "bullet");
  return {row["bulletId"].integer(),
          units.read(fields, "radius"),
          static_cast<BulletShape>(fields.choice("shape")),
          {},
          read_sprite(row["sprite"], units)};
}

EnemyType read_enemy(const Node& row, const Units& units) {
  const ObjectFields fields = stage_fields(row, "enemy");
  return {.id = row["enemyId"].integer(),
          .name = std::string(row["name"].text()),
          .radius = units.read(fields, "radius"),
          .max_speed = units.rate(row["maxSpeed"], std::numeric_limits<double>::infinity()),
          .durability = fields["durability"].number(),
          .contact_damage = fields["contactDamage"].number(),
          .score = fields["score"].integer()};
}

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
  for (const TableId table : {TableId::guns, TableId::queue}) {
    for (const Node* row : tables[table].rows) declare_variables(*row, loading);
  }
  read_bullets(tables[TableId::bullets], loading);
  read_guns(tables[TableId::guns], loading);
  read_enemies(tables[TableId::enemies], loading);
}

}  // namespace sortie::stage
