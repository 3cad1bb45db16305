// The table of file kinds, and how each is recognised.
#include <algorithm>
#include <array>

#include "formats/source/text.hpp"
#include "load/bulletml/codes.hpp"
#include "load/bulletml/pattern.hpp"
#include "load/kinds/models.hpp"
#include "load/level/autotile_config.hpp"
#include "load/level/codes.hpp"
#include "load/level/format.hpp"
#include "load/scene/codes.hpp"
#include "load/stage/codes.hpp"
#include "load/suite/suite.hpp"

namespace sortie {
namespace {

bool is_scene(const Input& input) {
  if (!input.root.is_object()) return false;
  const std::array<std::string, 1> agents{"agents"};
  const std::span<const Node> members = input.root.children();
  return input.root["agents"] || input.root["recording"] || input.root["tick_rate"] ||
         input.root["expect"].at(0)["agent"] ||
         std::any_of(members.begin(), members.end(), [&](const Node& member) {
           return member.at(0)["id"] && member.key() != "events" &&
                  nearest_word(member.key(), agents);
         });
}

bool is_stage(const Input& input) {
  const Node& root = input.root;
  return root["queue"] || (root["include"] && root["player"] && root["budgets"]) ||
         (root["guns"] && (root["player"] || root["field"] || root["budgets"]));
}

bool is_suite(const Input& input) { return bool(input.root["cases"].at(0)["run"]); }

/// Tiled's own tile sets have "terrains" too, and so may a game's data.
bool is_tileset(const Input& input) {
  const Node& first = input.root["terrains"].at(0);
  return first["visual"] || first["layout"] || first["source_id"] ||
         (input.root["terrains"] && input.root["physical"].is_string());
}

bool is_table(const Input& input) {
  return input.root ? stage::holds_tables(input.root) : stage::csv_holds_table(*input.source);
}

bool is_level_file(const Input& input) {
  return level::recognises_level(*input.source, input.root);
}
bool is_gun(const Input& input) { return stage::has_gun_field(input.root); }
bool is_pattern(const Input& input) { return !input.root && bulletml::is_bulletml(*input.source); }

void check_scene(const Input& input, Context& context) { load_scene_file(input, {}, context); }
void check_suite(const Input& input, Context& context) { load_suite(input, context.diagnostics); }
void check_shooter(const Input& input, Context& context) { check_each_difficulty(input, context); }
void check_tileset(const Input& input, Context& context) {
  level::load_autotile_config(input.root, context.diagnostics);
}

std::vector<std::string_view> level_extensions() {
  std::vector<std::string_view> extensions;
  for (const level::Format& format : level::formats())
    extensions.insert(extensions.end(), format.extensions.begin(), format.extensions.end());
  std::erase(extensions, ".json");
  return extensions;
}

constexpr std::array kSuiteCodes{&code::kUnusedCaseField, &code::kGoldenFolder, &code::kCaseFailed,
                                 &code::kBadTrace, &code::kBadCsv};

}  // namespace

// A file with no "kind" is of the first that recognises it.
std::span<const Kind> kinds() {
  using enum Kind::Plays;
  static const std::vector<Kind> table{
      {"scene", {}, is_scene, check_scene, scene, false, code::kSceneCodes},
      {"stage",
       {},
       is_stage,
       check_shooter,
       bullets,
       true,
       code::kStageCodes,
       stage::sets_a_gathered_row},
      {"suite", {}, is_suite, check_suite, nothing, false, kSuiteCodes},
      {"tileset", {}, is_tileset, check_tileset, nothing, false, code::kTilesetCodes},
      {"table",
       {".csv", ".tsv"},
       is_table,
       check_shooter,
       bullets,
       true,
       code::kTableCodes,
       stage::sets_a_gathered_row},
      {"level", level_extensions(), is_level_file, nullptr, nothing, false, code::kLevelCodes},
      {"gun", {}, is_gun, check_shooter, bullets, false, code::kGunCodes},
      {"bulletml",
       {".xml", ".bulletml"},
       is_pattern,
       check_shooter,
       bullets,
       false,
       code::kBulletmlCodes}};
  return table;
}

}  // namespace sortie
