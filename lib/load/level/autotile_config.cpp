#include "load/level/autotile_config.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/image/png.hpp"
#include "formats/json/json.hpp"
#include "formats/schema/schema.hpp"
#include "formats/source/text.hpp"
#include "load/level/cells.hpp"
#include "load/level/codes.hpp"

namespace sortie::level {
namespace {

std::string masks_hint(const Layout& layout) {
  if (layout.kind == MaskKind::blob) return "a corner counts only with both of its sides";
  return fmt::format("its masks are {} to 15", layout.kind == MaskKind::dual ? 1 : 0);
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

AutotileRule load_rule(const Node& node, Diagnostics& diagnostics) {
  AutotileRule rule{.solid = tile_names(node["solid"]),
                    .visual = {std::string(node["visual"].text(kVisual)), node["visual"].span()},
                    .layout = &layouts()[node["layout"].index_among(kLayoutNames).value_or(0)]};
  if (const Node& source = node["source_id"]) {
    rule.source = static_cast<std::int32_t>(source.integer());
  }
  const bool fallback = node["fallback"].boolean(true);
  if (!fallback) rule.table = {};
  rule.own_table = !fallback || node["tiles"];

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
    if (*mask >= 0 && *mask < kMaskCount && is_mask(rule.layout->kind, static_cast<int>(*mask))) {
      rule.table[static_cast<int>(*mask)] = std::move(variants);
    } else if (layout_known) {
      diagnostics.report(code::kUnknownMask, list.key_span(),
                         fmt::format("the layout {} has no mask {}", rule.layout->name, *mask),
                         masks_hint(*rule.layout));
    }
  }
  return rule;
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

std::string rule_json(const AutotileRule& rule) {
  std::string text = "    {\n";
  std::string solid;
  for (const TileName& name : rule.solid) {
    solid += solid.empty() ? "" : ", ";
    solid += name.atlas ? fmt::format("\"{},{}\"", name.atlas->x, name.atlas->y)
                        : std::to_string(name.number);
  }
  if (!solid.empty()) text += fmt::format("      \"solid\": [{}],\n", solid);
  text += fmt::format("      \"visual\": {},\n", json_string(rule.visual.text));
  if (rule.source) text += fmt::format("      \"source_id\": {},\n", *rule.source);
  text += fmt::format("      \"layout\": \"{}\",\n", rule.layout->name);
  if (rule.own_table) text += "      \"fallback\": false,\n";
  text += "      \"tiles\": {";
  for (int mask = 0; mask < kMaskCount; ++mask) {
    if (rule.table[mask].empty()) continue;
    text += fmt::format("{}\n        \"{}\": {}", text.back() == '{' ? "" : ",", mask,
                        variants_json(rule.table[mask]));
  }
  return text + "\n      }\n    }";
}

}  // namespace

AutotileConfig load_autotile_config(const Node& root, Diagnostics& diagnostics) {
  const bool well_formed = Schema::built_in("tileset.schema.json").check(root, diagnostics);
  AutotileConfig config{
      .physical = {std::string(root["physical"].text(kPhysical)), root["physical"].span()},
      .offset = root["offset"].number() > 0 ? Offset::plus_half : Offset::minus_half,
      .seed = static_cast<std::uint64_t>(root["seed"].integer()),
      .clip = root["clip"].boolean(),
      .rules = {}};
  for (const Node& code : root["allow"].children()) config.allow.emplace_back(code.text());
  if (!root["terrains"].is_list()) return config;
  for (const Node& node : root["terrains"].children()) {
    const AutotileRule& rule = config.rules.emplace_back(load_rule(node, diagnostics));
    const bool both_named = node["visual"].is_string() && root["physical"].is_string();
    if ((well_formed || both_named) &&
        lower_case(rule.visual.text) == lower_case(config.physical.text)) {
      diagnostics.report(code::kUnknownLayer, node["visual"] ? node["visual"].span() : node.span(),
                         in_quotes(rule.visual.text) + " is both physical and visual",
                         "rebuilding it would destroy it");
    }
  }
  return config;
}

std::string to_json(const AutotileConfig& config) {
  std::string text = fmt::format(
      "{{\n  \"kind\": \"tileset\",\n  \"physical\": {},\n  \"offset\": {},\n{}{}  \"terrains\": "
      "[\n",
      json_string(config.physical.text), in_tiles(config.offset),
      config.seed == 0 ? "" : fmt::format("  \"seed\": {},\n", config.seed),
      config.clip ? "  \"clip\": true,\n" : "");
  for (const AutotileRule& rule : config.rules) {
    text += rule_json(rule) + (&rule == &config.rules.back() ? "\n" : ",\n");
  }
  return text + "  ]\n}\n";
}

Atlases read_atlases(Files& files, std::span<const std::string> paths, int tile_size,
                     const AutotileConfig& config) {
  if (paths.size() > 1 && paths.size() != config.rules.size()) {
    fail_usage(fmt::format("--atlas is given {} times for {}", paths.size(),
                           counted(std::ssize(config.rules), "terrain")),
               "give it once, or once for each terrain in order");
  }
  Atlases atlases;
  for (const std::string& path : paths) {
    atlases.all.push_back({path, canvas::decode_png(files.read_bytes(path).bytes(), path)});
  }
  if (tile_size > 0) atlases.tile_size = tile_size;
  if (tile_size > 0 || paths.empty()) return atlases;

  const Image& image = atlases.all.front().image;
  const Point sheet = config.rules.front().table.sheet();
  atlases.tile_size = image.width() / sheet.x;
  if (image.width() % sheet.x != 0 || std::int64_t{sheet.y} * atlases.tile_size != image.height()) {
    fail_file(code::kUsage, paths.front(),
              fmt::format("{} by {} pixels is not a sheet of {} by {} square tiles", image.width(),
                          image.height(), sheet.x, sheet.y),
              "give --tile-size, or the --layout that the atlas has");
  }
  return atlases;
}

}  // namespace sortie::level
