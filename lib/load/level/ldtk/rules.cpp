#include "load/level/ldtk/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/source/text.hpp"
#include "load/level/byte_coding.hpp"
#include "load/level/codes.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::level {
namespace {

constexpr std::int32_t kMaxLdtkPixels = 16'384;
constexpr std::int32_t kMaxLdtkTileId = 1 << 24;

/// Reads the members of one object, and refuses what is out of range in the name of its owner.
struct LdtkFields {
  const Node& object;
  std::string owner;  ///< `rule 12 of layer "Walls"`.

  [[noreturn]] void refuse(Span where, const std::string& what) const {
    fail(code::kUnknownRule, where, fmt::format("{} has {}", owner, what),
         "sortie follows the rules of LDtk 1.0 to 1.5");
  }
  [[nodiscard]] double number_in(const Node& value, std::string_view key, double min,
                                 double max) const {
    if (value.is_number() && value.number() >= min && value.number() <= max) return value.number();
    refuse(value ? value.span() : object.span(),
           fmt::format("{} for {}, which must be from {} to {}",
                       value ? describe(value) : "nothing", in_quotes(key), min, max));
  }
  [[nodiscard]] std::int32_t whole_in(const Node& value, std::string_view key, std::int32_t min,
                                      std::int32_t max) const {
    if (value.is_number() && !value.is_integer())
      refuse(value.span(), "a fraction for " + in_quotes(key));
    return static_cast<std::int32_t>(number_in(value, key, min, max));
  }
  [[nodiscard]] bool has(std::string_view key) const {
    return object[key] && object[key].type() != Node::Type::null;
  }
  [[nodiscard]] double number(std::string_view key, double usual, double min, double max) const {
    return has(key) ? number_in(object[key], key, min, max) : usual;
  }
  /// With no `usual`, the member must be there.
  [[nodiscard]] std::int32_t whole(std::string_view key, std::optional<std::int32_t> usual,
                                   std::int32_t min, std::int32_t max = INT32_MAX) const {
    return has(key) || !usual ? whole_in(object[key], key, min, max) : *usual;
  }
  [[nodiscard]] std::int32_t pixels(std::string_view key) const {
    return whole(key, 0, -kMaxLdtkPixels, kMaxLdtkPixels);
  }
  [[nodiscard]] bool flag(std::string_view key, bool usual = false) const {
    if (has(key) && !object[key].is_boolean())
      refuse(object[key].span(), fmt::format("{} for {}", describe(object[key]), in_quotes(key)));
    return object[key].boolean(usual);
  }
  /// The index of the member among `names`; 0 if it is absent.
  [[nodiscard]] std::size_t choice(std::string_view key,
                                   std::initializer_list<std::string_view> names) const {
    const auto* found = has(key) ? std::ranges::find(names, object[key].text()) : names.begin();
    if (found == names.end())
      refuse(object[key].span(), fmt::format("the unknown {} {}", key, describe(object[key])));
    return found - names.begin();
  }
  /// `known` has a space before and after each name.
  void require_known(std::string_view known) const {
    for (const Node& member : object.children()) {
      if (known.find(fmt::format(" {} ", member.key())) == std::string_view::npos)
        refuse(member.key_span(), "the unknown setting " + in_quotes(member.key()));
    }
  }
};

void read_pattern(const LdtkFields& fields, AutoRule& rule) {
  const std::int32_t side = fields.whole("size", {}, 1, 2 * AutoRule::kMaxReach + 1);
  const std::span<const Node> pattern = fields.object["pattern"].children();
  if (side % 2 == 0 || std::ssize(pattern) != std::int64_t{side} * side)
    fields.refuse(fields.object["size"].span(), "a pattern that is not a square of this odd size");
  bool is_even_x = true;
  bool is_even_y = true;
  for (std::int32_t y = 0; y < side; ++y) {
    for (std::int32_t x = 0; x < side; ++x) {
      const std::int32_t wanted = fields.whole_in(pattern[y * side + x], "pattern",
                                                  -AutoRule::kAnything, AutoRule::kAnything);
      is_even_x &= wanted == pattern[y * side + side - 1 - x].integer();
      is_even_y &= wanted == pattern[(side - 1 - y) * side + x].integer();
      if (wanted == 0) continue;
      const Point step{x - side / 2, y - side / 2};
      rule.conditions.push_back({step, wanted});
      rule.reach = std::max({rule.reach, std::abs(step.x), std::abs(step.y)});
    }
  }
  // LDtk turns off a flip that would only match the same cells again.
  rule.flips_x = fields.flag("flipX") && !is_even_x;
  rule.flips_y = fields.flag("flipY") && !is_even_y;
}

void read_choices(const LdtkFields& fields, AutoRule& rule) {
  rule.is_stamp = fields.choice("tileMode", {"Single", "Stamp"}) == 1;
  const auto id_of = [&](const Node& id) {
    return fields.whole_in(id, "a tile", 0, kMaxLdtkTileId);
  };
  // Before LDtk 1.5 a rule had one list: of a stamp's tiles, or of single tiles to choose from.
  for (const Node& id : fields.object["tileIds"].children()) {
    if (!rule.is_stamp || rule.choices.empty()) rule.choices.emplace_back();
    rule.choices.back().push_back(id_of(id));
  }
  if (fields.has("tileIds")) return;
  for (const Node& choice : fields.object["tileRectsIds"].children()) {
    if (!choice.is_list()) fields.refuse(choice.span(), describe(choice) + " for a list of tiles");
    std::ranges::transform(choice.children(), std::back_inserter(rule.choices.emplace_back()),
                           id_of);
  }
}

AutoRule read_auto_rule(const Node& saved, const std::string& layer, const IntGrid& source) {
  const LdtkFields fields{
      saved, fmt::format("rule {} of layer {}", saved["uid"].integer(), in_quotes(layer))};
  fields.require_known(
      " uid active size tileIds tileRectsIds alpha chance breakOnMatch pattern flipX flipY xModulo "
      "yModulo xOffset yOffset tileXOffset tileYOffset tileRandomXMin tileRandomXMax "
      "tileRandomYMin tileRandomYMax checker tileMode pivotX pivotY outOfBoundsValue invalidated "
      "perlinActive perlinSeed perlinScale perlinOctaves ");
  using Checker = AutoRule::Checker;
  AutoRule rule{
      .uid = fields.whole("uid", {}, 0),
      .stops_later_rules = fields.flag("breakOnMatch"),
      .chance = fields.number_in(saved["chance"], "chance", 0, 1),
      .modulo = {fields.whole("xModulo", 1, 1), fields.whole("yModulo", 1, 1)},
      .modulo_offset = {fields.pixels("xOffset"), fields.pixels("yOffset")},
      .checker = static_cast<Checker>(fields.choice("checker", {"None", "Horizontal", "Vertical"})),
      .pivot = {fields.number("pivotX", 0, 0, 1), fields.number("pivotY", 0, 0, 1)},
      .offset = {fields.pixels("tileXOffset"), fields.pixels("tileYOffset")},
      .scatter = {{fields.pixels("tileRandomXMin"), fields.pixels("tileRandomYMin")},
                  {fields.pixels("tileRandomXMax"), fields.pixels("tileRandomYMax")}},
      .alpha = fields.number("alpha", 1, 0, 1)};
  if (columns_of(rule.scatter) < 1 || rows_of(rule.scatter) < 1)
    fields.refuse(saved["uid"].span(), "a random offset whose minimum is above its maximum");
  read_pattern(fields, rule);
  read_choices(fields, rule);
  if (fields.flag("perlinActive")) {
    rule.noise = {fields.whole("perlinSeed", {}, 0), fields.number("perlinScale", 0.2, 0, 100),
                  fields.whole("perlinOctaves", 2, 0, 16)};
  }
  // LDtk mends these two as it loads a rule.
  const std::int32_t outside = fields.whole("outOfBoundsValue", -1, 0);
  if (outside == 0 || source.groups.contains(outside)) rule.outside = outside;
  if (rule.checker != Checker::none && std::min(rule.modulo.x, rule.modulo.y) == 1)
    rule.checker = rule.modulo.x > 1   ? Checker::horizontal
                   : rule.modulo.y > 1 ? Checker::vertical
                                       : Checker::none;
  return rule;
}

/// `biome` is the level's field that the layer's groups go by, or a missing node.
bool is_group_in_force(const LdtkFields& group, const Node& layer, const Node& biome) {
  const std::span<const Node> required = group.object["requiredBiomeValues"].children();
  const bool is_active = group.flag("active", true);
  if (is_active && !required.empty() && biome) {
    const Node& value = biome["__value"];
    const auto is_held = [&](const Node& name) {
      return std::ranges::any_of(value.is_list() ? value.children() : std::span(&value, 1),
                                 [&](const Node& held) { return same_value(held, name); });
    };
    return group.whole("biomeRequirementMode", 0, 0, 1) == 0
               ? std::ranges::any_of(required, is_held)
               : std::ranges::all_of(required, is_held);
  }
  return (is_active && !group.flag("isOptional")) ||
         std::ranges::any_of(layer["optionalRules"].children(),
                             [&](const Node& uid) { return same_value(uid, group.object["uid"]); });
}

void read_auto_tile_set(const Node& set, AutoLayer& layer) {
  const LdtkFields fields{set, "tile set " + in_quotes(set["identifier"].text())};
  layer.pitch = fields.whole("tileGridSize", {}, 1, kMaxLdtkPixels) +
                fields.whole("spacing", 0, 0, kMaxLdtkPixels);
  layer.padding = fields.whole("padding", 0, 0, kMaxLdtkPixels);
  const auto tiles_along = [&](std::string_view key) {
    return std::max(
        (fields.whole(key, {}, 0, kMaxCoordinate) - 2 * layer.padding + layer.pitch - 1) /
            layer.pitch,
        1);
  };
  layer.columns = tiles_along("pxWid");
  layer.opaque = set["cachedPixelData"]["opaqueTiles"].text();
  if (std::ssize(layer.opaque) != std::int64_t{layer.columns} * tiles_along("pxHei"))
    fields.refuse(set["uid"].span(),
                  "no \"cachedPixelData\" of its size, to say which tiles hide others");
}

Point ldtk_layer_size(const Node& saved) {
  const LdtkFields fields{saved, "layer " + in_quotes(saved["__identifier"].text())};
  constexpr auto kMax = static_cast<std::int32_t>(limits::kLayerCells);
  const std::int32_t columns = fields.whole("__cWid", {}, 0, kMax);
  return {columns, fields.whole("__cHei", {}, 0, kMax / std::max(columns, 1))};
}

void read_auto_rules(const Node& definition, const Node& level, const Node& saved,
                     const IntGrid& source, AutoLayer& layer) {
  const std::string name(saved["__identifier"].text());
  const Node biome = ldtk_item(level["fieldInstances"], definition["biomeFieldUid"], "defUid");
  for (const Node& each : definition["autoRuleGroups"].children()) {
    const LdtkFields group{each, fmt::format("rule group {} of layer {}",
                                             in_quotes(each["name"].text()), in_quotes(name))};
    group.require_known(
        " uid name color icon active isOptional collapsed rules usesWizard requiredBiomeValues "
        "biomeRequirementMode ");
    if (!is_group_in_force(group, saved, biome)) continue;
    for (const Node& rule : each["rules"].children()) {
      if (rule["active"].boolean(true)) layer.rules.push_back(read_auto_rule(rule, name, source));
    }
  }
  const Node killer = ldtk_item(level["layerInstances"],
                                definition["autoTilesKilledByOtherLayerUid"], "layerDefUid");
  const std::int64_t width = killer["__cWid"].integer();
  for (const Node& tile : killer["gridTiles"].children()) {
    const std::int64_t cell = tile["d"].at(0).integer(-1);
    if (cell >= 0 && width > 0 && cell % width < layer.size.x && cell / width < layer.size.y)
      layer.killed.push_back(
          {static_cast<std::int32_t>(cell % width), static_cast<std::int32_t>(cell / width)});
  }
}

}  // namespace

Node ldtk_item(const Node& list, const Node& uid, std::string_view key) {
  for (const Node& item : list.children()) {
    if (uid.is_number() && same_value(item[key], uid)) return item;
  }
  return {};
}

void add_auto_layers(const Node& project, const Node& level, const std::string& prefix,
                     AutoLayers& all) {
  const Node& definitions = project["defs"];
  std::map<std::int64_t, std::size_t> grid_by_uid;
  for (const Node& saved : level["layerInstances"].children()) {
    if (saved["__type"].text() != "IntGrid") continue;
    grid_by_uid[saved["layerDefUid"].integer()] = all.grids.size();
    IntGrid& grid = all.grids.emplace_back(
        IntGrid{.size = ldtk_layer_size(saved), .saved = saved["intGridCsv"]});
    const Node definition = ldtk_item(definitions["layers"], saved["layerDefUid"]);
    for (const Node& value : definition["intGridValues"].children())
      grid.groups[static_cast<std::int32_t>(value["value"].integer())] =
          static_cast<std::int32_t>(value["groupUid"].integer());
  }
  const std::vector<std::string_view> version = split(project["jsonVersion"].text(), '.');
  const bool is_before_1_5 =
      version.size() > 1 && version[0] == "1" && parse_integer(version[1]) < 5;
  for (const Node& saved : level["layerInstances"].children()) {
    const Node definition = ldtk_item(definitions["layers"], saved["layerDefUid"]);
    const std::string_view type = saved["__type"].text();
    const auto source = grid_by_uid.find(
        definition[type == "IntGrid" ? "uid" : "autoSourceLayerDefUid"].integer(-1));
    if ((type != "IntGrid" && type != "AutoLayer") || source == grid_by_uid.end() ||
        !definition["tilesetDefUid"].is_number())
      continue;
    const std::string path = prefix + std::string(saved["__identifier"].text());
    const LdtkFields fields{saved, "layer " + in_quotes(path)};
    const LdtkFields defined{definition, fields.owner};
    AutoLayer layer{
        .path = path,
        .where = saved["__identifier"].span(),
        .source = source->second,
        .size = ldtk_layer_size(saved),
        .cell_size = fields.whole("__gridSize", {}, 1, kMaxLdtkPixels),
        .seed = fields.whole("seed", {}, 0),
        .pivot = {defined.number("tilePivotX", 0, 0, 1), defined.number("tilePivotY", 0, 0, 1)},
        .needs_values_nearby = !is_before_1_5,
        .saved = saved["autoLayerTiles"]};
    const Node& set_uid = fields.has("overrideTilesetUid") ? saved["overrideTilesetUid"]
                                                           : definition["tilesetDefUid"];
    const Node set = ldtk_item(definitions["tilesets"], set_uid);
    if (!set) fields.refuse(set_uid.span(), "a tile set that the project lacks");
    if (!layer.saved.is_list()) fields.refuse(layer.where, "no list of \"autoLayerTiles\"");
    read_auto_rules(definition, level, saved, all.grids[layer.source], layer);
    if (!layer.rules.empty()) read_auto_tile_set(set, layer);
    all.layers.push_back(std::move(layer));
  }
}

std::vector<AutoTile> saved_tiles(const AutoLayer& layer) {
  const auto whole = [](const Node& number) {
    return static_cast<std::int32_t>(number.integer(-1));
  };
  std::vector<AutoTile> tiles;
  tiles.reserve(layer.saved.children().size());
  for (const Node& tile : layer.saved.children()) {
    const Node& origin = tile["d"];
    tiles.push_back({pair_of(tile["px"]), pair_of(tile["src"]), whole(tile["f"]), whole(tile["t"]),
                     whole(origin.at(0)), whole(origin.at(1)), tile["a"].number(1)});
  }
  return tiles;
}

Splice tiles_splice(const AutoLayer& layer, std::span<const AutoTile> tiles) {
  const Span key = layer.saved.key_span();
  const std::string_view bytes = key.source->bytes();
  // A project may be saved minified, with no space at all.
  const std::size_t before = bytes.find_last_not_of(" \t", key.begin - 1);
  const bool is_spaced = bytes[before] == '\n';
  std::string margin;
  std::string step;
  if (is_spaced) {
    const std::string_view indent = indent_at(*key.source, key.begin);
    margin = fmt::format("{}{}", line_end_at(*key.source, key.begin), indent);
    step = indent.starts_with(' ') ? "  " : "\t";
  }
  std::array<std::string, 10> joints{R"({ "px": [)", ",",          R"(], "src": [)", ",",
                                     R"(], "f": )",  R"(, "t": )", R"(, "d": [)",    ",",
                                     R"(], "a": )",  " }"};
  for (std::string& joint : joints) {
    if (!is_spaced) std::erase(joint, ' ');
  }
  joints[0].insert(0, margin + step);
  constexpr std::size_t kShortestEntry = 50;
  require_readable_size(*key.source, tiles.size() * kShortestEntry);
  std::string text = "[";
  text.reserve(tiles.size() * (2 * kShortestEntry + margin.size()));
  for (const AutoTile& tile : tiles) {
    if (text.size() > 1) text += ',';
    const std::array numbers{tile.pixel.x, tile.pixel.y, tile.corner.x, tile.corner.y,
                             tile.flips,   tile.id,      tile.rule,     tile.cell};
    for (std::size_t i = 0; i < numbers.size(); ++i) append_decimal(text += joints[i], numbers[i]);
    ((text += joints[8]) += tile.alpha == 1 ? "1" : fmt::to_string(tile.alpha)) += joints[9];
  }
  (text += tiles.empty() ? "" : margin) += ']';
  return {layer.saved.span(), std::move(text)};
}

std::vector<Splice> value_splices(const IntGrid& grid, const Cells& cells) {
  std::vector<Splice> splices;
  auto cell = cells.begin();
  Point at;
  for (const Node& saved : grid.saved.children()) {
    std::int32_t value = 0;
    if (cell != cells.end() && cell->at == at) {
      value = cell->tile.atlas.x;
      ++cell;
    }
    if (value != saved.integer()) splices.push_back({saved.span(), std::to_string(value)});
    if (++at.x == grid.size.x) at = {0, at.y + 1};
  }
  return splices;
}

}  // namespace sortie::level
