#include "load/level/tileset.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/json/json.hpp"
#include "formats/schema/schema.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "load/level/pair.hpp"

namespace sortie::tiles {
namespace {

std::string masks_hint(const Layout& layout) {
  if (layout.grid == Grid::blob) return "a corner counts only with both of its sides";
  return fmt::format("its masks are {} to 15", layout.grid == Grid::dual ? 1 : 0);
}

std::vector<Variant> load_variants(const Node& list, Diagnostics& diagnostics) {
  std::vector<Variant> variants;
  for (const Node& item : list.children()) {
    variants.push_back({checked_pair(item["atlas_coords"], 0, diagnostics).value_or(Point()),
                        static_cast<std::int32_t>(item["alt"].integer()),
                        item["weight"].number(1)});
  }
  const auto picked = [](const Variant& variant) { return variant.weight > 0; };
  if (!diagnostics.has_error_in(list.span()) &&
      std::none_of(variants.begin(), variants.end(), picked)) {
    diagnostics.report(code::kUnknownMask, list.span(), "every variant of this mask has weight 0",
                       "give one a weight above 0");
  }
  return variants;
}

Terrain load_terrain(const Node& node, Diagnostics& diagnostics) {
  Terrain terrain{.solid = tile_names(node["solid"]),
                  .visual = {std::string(node["visual"].text(kVisual)), node["visual"].span()},
                  .layout = &layouts()[node["layout"].index_among(kLayoutNames).value_or(0)]};
  if (const Node& source = node["source_id"]) {
    terrain.source = static_cast<std::int32_t>(source.integer());
  }
  const bool fallback = node["fallback"].boolean(true);
  if (!fallback) terrain.table = {};
  terrain.own_table = !fallback || node["tiles"];

  // A mistake in one of the terrain's own keys may have cost it the layout that was meant.
  const auto members = node.children();
  const bool layout_known = !diagnostics.has_error_in(node["layout"].span()) &&
                            std::none_of(members.begin(), members.end(), [&](const Node& member) {
                              return diagnostics.has_error_in(member.key_span());
                            });
  for (const Node& list : node["tiles"].children()) {
    const std::optional<std::int64_t> mask = parse_integer(list.key());
    if (!mask || diagnostics.has_error_in(list.key_span())) continue;
    std::vector<Variant> variants = load_variants(list, diagnostics);
    if (*mask >= 0 && *mask < kMaskCount &&
        is_mask(terrain.layout->grid, static_cast<int>(*mask))) {
      terrain.table[static_cast<int>(*mask)] = std::move(variants);
    } else if (layout_known) {
      diagnostics.report(code::kUnknownMask, list.key_span(),
                         fmt::format("the layout {} has no mask {}", terrain.layout->name, *mask),
                         masks_hint(*terrain.layout));
    }
  }
  return terrain;
}

std::string variants_json(const std::vector<Variant>& variants) {
  std::string text;
  for (const Variant& variant : variants) {
    text +=
        fmt::format(R"({}{}{{"atlas_coords": [{}, {}]{}{}}})", text.empty() ? "" : ",",
                    variants.size() == 1 ? "" : "\n          ", variant.atlas.x, variant.atlas.y,
                    variant.alt == 0 ? "" : fmt::format(", \"alt\": {}", variant.alt),
                    variants.size() == 1 ? "" : fmt::format(", \"weight\": {}", variant.weight));
  }
  return '[' + text + ']';
}

std::string terrain_json(const Terrain& terrain) {
  std::string text = "    {\n";
  std::string solid;
  for (const TileName& name : terrain.solid) {
    solid += solid.empty() ? "" : ", ";
    solid += name.atlas ? fmt::format("\"{},{}\"", name.atlas->x, name.atlas->y)
                        : std::to_string(name.number);
  }
  if (!solid.empty()) text += fmt::format("      \"solid\": [{}],\n", solid);
  text += fmt::format("      \"visual\": {},\n", json_string(terrain.visual.text));
  if (terrain.source) text += fmt::format("      \"source_id\": {},\n", *terrain.source);
  text += fmt::format("      \"layout\": \"{}\",\n", terrain.layout->name);
  if (terrain.own_table) text += "      \"fallback\": false,\n";
  text += "      \"tiles\": {";
  for (int mask = 0; mask < kMaskCount; ++mask) {
    if (terrain.table[mask].empty()) continue;
    text += fmt::format("{}\n        \"{}\": {}", text.back() == '{' ? "" : ",", mask,
                        variants_json(terrain.table[mask]));
  }
  return text + "\n      }\n    }";
}

}  // namespace

Tileset load_tileset(const Node& root, Diagnostics& diagnostics) {
  const bool well_formed = Schema::built_in("tileset.schema.json").check(root, diagnostics);
  Tileset tileset{
      .physical = {std::string(root["physical"].text(kPhysical)), root["physical"].span()},
      .offset = root["offset"].number() > 0 ? Offset::plus_half : Offset::minus_half,
      .seed = static_cast<std::uint64_t>(root["seed"].integer()),
      .clip = root["clip"].boolean(),
      .terrains = {}};
  for (const Node& code : root["allow"].children()) tileset.allow.emplace_back(code.text());
  if (!root["terrains"].is_list()) return tileset;
  for (const Node& node : root["terrains"].children()) {
    const Terrain& terrain = tileset.terrains.emplace_back(load_terrain(node, diagnostics));
    const bool both_named = node["visual"].is_string() && root["physical"].is_string();
    if ((well_formed || both_named) &&
        lower_case(terrain.visual.text) == lower_case(tileset.physical.text)) {
      diagnostics.report(code::kUnknownLayer, node["visual"] ? node["visual"].span() : node.span(),
                         in_quotes(terrain.visual.text) + " is both physical and visual",
                         "rebuilding it would destroy it");
    }
  }
  return tileset;
}

std::string to_json(const Tileset& tileset) {
  std::string text = fmt::format(
      "{{\n  \"kind\": \"tileset\",\n  \"physical\": {},\n  \"offset\": {},\n{}{}  \"terrains\": "
      "[\n",
      json_string(tileset.physical.text), in_tiles(tileset.offset),
      tileset.seed == 0 ? "" : fmt::format("  \"seed\": {},\n", tileset.seed),
      tileset.clip ? "  \"clip\": true,\n" : "");
  for (const Terrain& terrain : tileset.terrains) {
    text += terrain_json(terrain) + (&terrain == &tileset.terrains.back() ? "\n" : ",\n");
  }
  return text + "  ]\n}\n";
}

}  // namespace sortie::tiles
