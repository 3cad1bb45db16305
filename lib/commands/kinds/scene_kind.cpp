#include <algorithm>
#include <array>
#include <utility>

#include "analysis/scene/run.hpp"
#include "commands/kinds/kind.hpp"
#include "commands/kinds/scene_model.hpp"
#include "formats/source/text.hpp"
#include "load/scene/codes.hpp"
#include "load/scene/load.hpp"

namespace sortie {
namespace {

bool is_scene(const Input& input) {
  if (!input.root.is_object()) return false;
  const std::array<std::string, 1> agents{"agents"};
  const std::span<const Node> members = input.root.children();
  return input.root["agents"] || input.root["recording"] || input.root["tick_rate"] ||
         std::any_of(members.begin(), members.end(), [&](const Node& member) {
           return member.at(0)["id"] && member.key() != "events" &&
                  nearest_word(member.key(), agents);
         });
}

template <scene::LintMotion kLint>
std::unique_ptr<Run> open_scene(const Input& input, const PlayOptions& options, Context& context) {
  return scene::play_scene(open_scene_model(input, options, context), context.files,
                           options.threads, options.max_work, kLint);
}

void rehearse_scene(const Input& input, Context& context) {
  const auto run = open_scene<scene::LintMotion::yes>(input, {.threads = 1}, context);
  play(*run, {}, context.progress);
  run->judge(context.diagnostics);
}

}  // namespace

std::shared_ptr<const scene::Model> open_scene_model(const Input& input, const PlayOptions& options,
                                                     Context& context) {
  if (!options.bullet_flag.empty()) {
    fail_usage(options.bullet_flag + " is for guns, stages and BulletML, and this is a scene",
               "change a scene with --set, as in --set agents.player.position=[0,100]");
  }
  auto model = scene::load_scene(
      input.root, context.files, context.diagnostics,
      {.ticks = options.ticks, .seed = options.seed, .recording = input.recording});
  context.diagnostics.stop_on_errors();
  return model;
}

Kind scene_kind() {
  return {.name = "scene",
          .recognises = is_scene,
          .check =
              [](const Input& input, Context& context) {
                scene::load_scene(input.root, context.files, context.diagnostics,
                                  {.recording = input.recording});
              },
          .open = open_scene<scene::LintMotion::no>,
          .rehearse = rehearse_scene,
          .codes = code::kSceneCodes};
}

}  // namespace sortie
