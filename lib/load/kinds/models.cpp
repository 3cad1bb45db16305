#include "load/kinds/models.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/source/text.hpp"
#include "load/kinds/difficulty_findings.hpp"
#include "load/scene/load.hpp"
#include "load/stage/codes.hpp"
#include "load/stage/load.hpp"
#include "load/track_file.hpp"
#include "runtime/support/limits.hpp"

namespace sortie {
namespace {

stage::Model load_shooter_file(const Input& input, const stage::Overrides& overrides,
                               Context& context) {
  const stage::Origin origin{*input.source,       input.root, context.files,
                             context.diagnostics, overrides,  input.deferred_sets};
  const std::string_view kind = require_kind(input).name;
  if (kind == "stage") return stage::load_stage(origin);
  if (kind == "table") return stage::load_tables(origin);
  if (kind == "gun") return stage::load_gun(origin);
  if (kind == "bulletml") return stage::load_pattern(origin);
  fail_file(code::kUsage, input.source->name(), fmt::format("a {} has no bullets", kind),
            "this command takes a gun, a stage or BulletML");
}

std::vector<std::string> ids_of_guns(const stage::Model& model) {
  std::vector<std::string> ids;
  ids.reserve(model.guns.size());
  for (const stage::Gun& gun : model.guns) {
    if (!gun.is_in_place) ids.push_back(std::to_string(gun.id));
  }
  return ids;
}

std::uint32_t chosen_gun(const stage::Model& model, const Input& input,
                         const PlayOptions& options) {
  if (!options.gun && ids_of_guns(model).size() == 1) return 0;
  const std::optional<std::int64_t> id = options.gun ? parse_integer(*options.gun) : std::nullopt;
  for (std::uint32_t gun = 0; gun < model.guns.size(); ++gun) {
    if (model.guns[gun].id == id) return gun;
  }
  const std::string& file = input.source->name();
  if (model.guns.empty()) fail_file(code::kUsage, file, "there is no gun here to play");
  const std::string choices = "guns are " + listed(ids_of_guns(model));
  if (options.gun) fail_file(code::kUnknownGun, file, "no gun has gunId " + *options.gun, choices);
  fail_file(code::kUsage, file, "a table plays one gun at a time: pass --gun ID or --each-gun",
            choices);
}

void apply_play_flags(stage::Model& model, const PlayOptions& options, Files& files) {
  if (options.origin && !model.alone) {
    fail_usage("--origin places a gun that plays alone", "add --gun ID, or leave it out");
  }
  if (options.player && !options.player_track.empty()) {
    fail_usage("--player and --player-track cannot be given together");
  }
  if (options.origin) model.entries[stage::kAloneEntry].position = *options.origin;
  model.max_work = options.max_work;
  model.field.size = options.field.value_or(model.field.size);
  model.field.margin = options.margin.value_or(model.field.margin);

  stage::Player& player = model.player;
  player.start = options.player.value_or(player.start);
  player.radius = options.player_radius.value_or(player.radius);
  player.holds_fire = options.hold_fire;
  if (options.player_track.empty()) return;
  player.start = player.track.emplace(read_track(files, options.player_track)).at(0).position;
}

void refuse_tick_rate(const Input& input, const PlayOptions& options) {
  if (options.tick_rate && !input.recording)
    fail_usage("--tick-rate is for a saved trace", "change a file's own rate with --set");
}

stage::Overrides overrides_in(const PlayOptions& options) {
  return {options.ticks, options.seed, options.rank, options.difficulty};
}

stage::Model load_to_play(const Input& input, const PlayOptions& options, Context& context) {
  refuse_tick_rate(input, options);
  stage::Model model = load_shooter_file(input, overrides_in(options), context);
  context.diagnostics.stop_on_errors();
  const auto is_pattern = [](const stage::Gun& gun) { return gun.pattern != nullptr; };
  if (options.rank && std::none_of(model.guns.begin(), model.guns.end(), is_pattern)) {
    fail_file(code::kUsage, input.source->name(),
              "--rank is for BulletML, and no gun here uses it");
  }
  return model;
}

}  // namespace

std::shared_ptr<const stage::Model> open_stage_model(const Input& input, const PlayOptions& options,
                                                     Context& context) {
  stage::Model model = load_to_play(input, options, context);
  if (options.gun || require_kind(input).name != "stage") {
    model = stage::gun_alone(model, chosen_gun(model, input, options), overrides_in(options));
    if (options.gun) model.title = fmt::format("gun {}", model.guns.front().id);
  }
  apply_play_flags(model, options, context.files);
  auto shared = std::make_shared<const stage::Model>(std::move(model));
  stage::refuse_overfull(shared, context.files);
  return shared;
}

std::vector<std::shared_ptr<const stage::Model>> open_each_gun(const std::string& path,
                                                               const PlayOptions& options,
                                                               Context& context) {
  if (options.gun) fail_usage("--gun and --each-gun cannot be given together");
  const Input input = read_input(path, options.kind, options.sets, context);
  const stage::Model tables =
      require_kind(input).has_gun_table ? load_to_play(input, options, context) : stage::Model();
  std::vector<std::shared_ptr<const stage::Model>> guns;
  for (std::uint32_t gun = 0; gun < tables.guns.size() && !tables.guns[gun].is_in_place; ++gun) {
    stage::Model model = stage::gun_alone(tables, gun, overrides_in(options));
    model.title = fmt::format("gun {}", tables.guns[gun].id);
    apply_play_flags(model, options, context.files);
    guns.push_back(std::make_shared<const stage::Model>(std::move(model)));
  }
  if (guns.empty()) {
    fail_file(code::kUsage, input.source->name(),
              "--each-gun needs a stage or a table with guns in it");
  }
  return guns;
}

std::vector<std::string> check_each_difficulty(const Input& input, Context& context) {
  std::vector<std::string> names{""};
  FindingsByDifficulty findings;
  FindingsByDifficulty disuse;
  // The first load gives the names, since an included table may be what lists them.
  for (std::size_t index = 0; index < names.size(); ++index) {
    Diagnostics found;
    Diagnostics unused;
    Context own{context.files, found, context.notes, context.progress};
    std::vector<std::string> listed_names;
    try {
      listed_names = load_shooter_file(input, {.difficulty = names[index], .disuse = &unused}, own)
                         .difficulties;
    } catch (const std::exception&) {
      context.diagnostics.merge(found);
      throw;
    }
    for (const auto& [file, key] : found.partial_reads())
      context.diagnostics.note_partial_read(file, key);
    if (index == 0 && (listed_names.size() < 2 || listed_names.size() > limits::kDifficulties)) {
      context.diagnostics.merge(found);
      return names;
    }
    if (index == 0) names = std::move(listed_names);
    findings.add(names[index], found);
    disuse.add(names[index], unused);
  }
  findings.report(names.size(), context.diagnostics);
  disuse.report_common(names.size(), context.diagnostics);
  return names;
}

std::vector<std::string> difficulties_of(const Input& input, Context& context) {
  if (input.kind == nullptr || input.kind->plays != Kind::Plays::bullets) return {};
  return load_shooter_file(input, {}, context).difficulties;
}

std::shared_ptr<const scene::Model> load_scene_file(const Input& input, const PlayOptions& options,
                                                    Context& context) {
  const scene::LoadOptions load{.ticks = options.ticks,
                                .seed = options.seed,
                                .recording = input.recording,
                                .tick_rate = options.tick_rate};
  return input.recording && !input.root
             ? scene::load_recording(context.files, context.diagnostics, load)
             : scene::load_scene(input.root, context.files, context.diagnostics, load);
}

std::shared_ptr<const scene::Model> open_scene_model(const Input& input, const PlayOptions& options,
                                                     Context& context) {
  if (!options.bullet_flag.empty()) {
    fail_usage(options.bullet_flag + " is for guns, stages and BulletML, and this is a scene",
               "change a scene with --set, as in --set agents.player.position=[0,100]");
  }
  refuse_tick_rate(input, options);
  auto model = load_scene_file(input, options, context);
  context.diagnostics.stop_on_errors();
  if (model->awaits_recording) {
    fail_file(code::kUsage, input.source->name(),
              "the scene has no agents and no recording to play",
              "to hold a run to its rules, give it to --expect");
  }
  return model;
}

}  // namespace sortie
