#include "commands/open_run.hpp"

#include <utility>

#include "analysis/scene/run.hpp"
#include "analysis/stage/run.hpp"
#include "load/kinds/models.hpp"
#include "load/stage/load.hpp"

namespace sortie {

std::unique_ptr<Run> open_run(const Input& input, const PlayOptions& options, Context& context) {
  if (require_playable(input).plays == Kind::Plays::bullets)
    return stage::make_run(open_stage_model(input, options, context), context.files);
  return scene::play_scene(open_scene_model(input, options, context), context.files,
                           options.threads, options.max_work);
}

std::unique_ptr<Run> open_run(const std::string& path, const PlayOptions& options,
                              Context& context) {
  return open_run(read_playable(path, options.kind, options.sets, context), options, context);
}

std::vector<OfferedGun> guns_offered(const std::string& path, const PlayOptions& options,
                                     Context& context) {
  std::vector<OfferedGun> guns;
  for (const auto& model : open_each_gun(path, options, context)) {
    guns.push_back(
        {std::to_string(model->guns.front().id), [model, &files = std::as_const(context.files)] {
           stage::refuse_overfull(model, files);
           return stage::make_run(model, files);
         }});
  }
  return guns;
}

}  // namespace sortie
